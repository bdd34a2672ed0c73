// Runs a run's commands as Slurm jobs. docs/reference/slurm.md says what a person can rely on.
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import { isFinal, type Ending } from '../../../machines/lifecycle/ending.ts'
import { TroupeError } from '../../base/errors.ts'
import { removeTree } from '../../base/files.ts'
import { asShown, hideValues, oneLine } from '../../base/text.ts'
import { withLiveStatus, type LiveStatus } from '../../runtime/live-status.ts'
import { storageOf } from '../../workspace/repository.ts'
import { CheckoutRunner } from '../checkout-runner.ts'
import type { CommitCommand, CommitOutcome } from '../command-at-commit.ts'
import { logName } from '../command-log.ts'
import { confine, liveOutputBytes, outcomeOf } from '../confined-command.ts'
import { commandEnvironment } from '../environment.ts'
import { cancelJobs } from './cancel.ts'
import { Slurm } from './client.ts'
import { requireRepeatable, resultOf } from './endings.ts'
import { JobFolder } from './job-folder.ts'
import { processResultOf, scriptFor, stubFor } from './script.ts'
import { watchJob, type JobEnd } from './watch.ts'

/** A cluster that loses one command's job this often needs a person. */
const mostLosses = 10

export class SlurmRunner extends CheckoutRunner {
  readonly #slurm = present(this.spec.slurm)
  readonly #folder = join(this.#slurm.directory, 'jobs', this.scope.runId)
  /** A job has made the run fail closed, which casts no doubt on those that have ended. */
  #hasRaisedDoubt = false
  #known: Set<JobFolder> | undefined
  /** Several commands may wait for a job of an earlier host's, and only one may deal with its end. */
  readonly #closings = new Map<JobFolder, Promise<void>>()

  isBusy(slot: string): boolean {
    return this.#jobs().some((job) => job.record.prepared.slot === slot && job.isOpen)
  }

  /** A pause leaves the jobs running. After a doubt, a command that has ended may have to run again. */
  async settle(ending: Ending | null, actor?: string): Promise<void> {
    const own = this.#jobs().filter(({ record }) => (actor ?? record.actor) === record.actor)
    if (ending?.status === 'failedClosed' && !this.#hasRaisedDoubt)
      for (const job of own.filter(({ isOpen }) => !isOpen)) await this.#forget(job)
    if (ending === null || !isFinal(ending.status)) return
    await cancelJobs(
      this.#client(),
      own.filter(({ isOpen }) => isOpen),
    )
    for (const job of own) await (job.isOpen ? this.#close(job, () => this.#abandon(job)) : this.#forget(job))
    if (actor === undefined) await removeTree(this.#folder)
  }

  /** The checkout is not touched while a job from before a restart is using it. */
  protected async runInTurn(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    for (const job of this.#jobs().filter(({ record }) => record.prepared.slot === command.slot))
      if (job.isOpen) await this.#follow(job, command.actor, signal)
    return (
      (await this.#earlierOutcome(await this.#keyOf(command), command, signal)) ??
      this.runBuilt(command, signal)
    )
  }

  protected async runOnce(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    const key = await this.#keyOf(command)
    let { site } = command
    const earlier = await this.#earlierOutcome(key, command, signal)
    if (earlier !== undefined) return earlier
    for (let losses = 0, refusedSince: number | undefined; losses < mostLosses;) {
      const { job, id, problem } = await this.#submit(key, { ...command, site }, signal)
      const { end } = await this.#follow(job, command.actor, signal, id)
      const outcome = job.outcome()
      if (outcome !== undefined) return outcome
      if (end === 'nodeDown') site = undefined
      if (problem === undefined) losses++
      else if (Date.now() - (refusedSince ??= Date.now()) > this.spec.maxWaitMs)
        throw new TroupeError(
          msg`Slurm did not accept the job: ${problem}`,
          msg`Fix the cause and resume the run.`,
        )
    }
    throw new TroupeError(
      msg`Slurm has lost one command's job ${mostLosses} times.`,
      msg`Fix the cause and resume the run.`,
    )
  }

  #jobs(): JobFolder[] {
    return [...(this.#known ??= new Set(JobFolder.allIn(this.#folder)))]
  }

  #client(worktree = this.spec.workspace.repository.root): Slurm {
    return new Slurm(commandEnvironment(this.spec.workspace, worktree))
  }

  /** By the tree, since a step that is repeated may commit the same files again. */
  async #keyOf({ actor, step, commit, argv, env, cwd, isBeforeBuilds }: CommitCommand): Promise<string> {
    const tree = await storageOf(this.spec.workspace.repository).text(['rev-parse', `${commit}^{tree}`])
    return createHash('sha256')
      .update(JSON.stringify([actor, step, tree, argv, env, cwd, isBeforeBuilds]))
      .digest('hex')
  }

  async #earlierOutcome(
    key: string,
    { actor, isPreparation }: CommitCommand,
    signal: AbortSignal,
  ): Promise<CommitOutcome | undefined> {
    const job = this.#jobs().find(({ record }) => record.key === key)
    if (job?.isOpen) await this.#follow(job, actor, signal)
    if (job === undefined || !isPreparation) return job?.outcome()
    await this.#forget(job)
    return undefined
  }

  async #submit(
    key: string,
    command: CommitCommand,
    signal: AbortSignal,
  ): Promise<{ job: JobFolder; id?: string; problem?: string }> {
    const { actor, step, argv, cwd = '.', env = {}, timeoutMs, sandbox } = command
    const { rights, commands } = this.spec
    const {
      worktree: { path: worktree },
      prepared,
    } = await this.prepare(command, signal)
    const slurm = this.#client(worktree)
    const site = command.site !== undefined && !(await slurm.isDown(command.site)) ? command.site : undefined
    const [confined, trial] = await Promise.all(
      [argv, ['true']].map((words) => confine(this.scope, rights, sandbox, () => words, worktree)),
    )
    const record = {
      key,
      actor,
      step,
      worktree,
      timeoutMs,
      sandbox,
      isTimed: command.isTimed,
      secrets: Object.values(env),
      site,
      since: Date.now(),
      prepared,
    }
    const job = await JobFolder.create(this.#folder, record, (folder) =>
      scriptFor({
        folder,
        cwd: join(worktree, cwd),
        argv: confined?.argv ?? argv,
        env,
        timeoutMs,
        graceMs: commands.graceMs,
        sandboxTrial: trial?.argv,
        tempFolder: confined?.tempFolder,
        resultFile: prepared.resultFile && join(worktree, prepared.resultFile),
      }),
    )
    this.#known = new Set([...this.#jobs().filter(({ path }) => path !== job.path), job])
    const options = [
      ...this.#slurm.options,
      ...(site === undefined ? [] : [`--nodelist=${site}`]),
      `--job-name=${job.name}`,
      `--chdir=${job.path}`,
      '--output=slurm.log',
      '--export=ALL',
      // Slurm would start it again among whatever its first run left.
      '--no-requeue',
    ]
    try {
      signal.throwIfAborted()
      return { job, ...(await slurm.submit(options, stubFor(job.path))) }
    } catch (error) {
      if (await job.claim()) await this.#forget(job)
      throw error
    }
  }

  /** Afterwards the job has an outcome, or else is forgotten. */
  async #follow(job: JobFolder, actor: string, signal: AbortSignal, id?: string): Promise<JobEnd> {
    const { step, since, secrets } = job.record
    let status: Partial<LiveStatus> = {}
    async function onStatus(state: LiveStatus['job']): Promise<void> {
      const streams = await Promise.all(
        (['stdout', 'stderr'] as const).map((name) => job.tail(name, liveOutputBytes / 2)),
      )
      status = {
        job: state,
        command: { step, since, output: hideValues(asShown(streams.join('')), secrets) },
      }
    }
    const watch = { ...this.#slurm, slurm: this.#client(), job, id, maxWaitMs: this.spec.maxWaitMs, onStatus }
    try {
      const end = await withLiveStatus(this.#logs(), actor, () => status, watchJob(watch, signal))
      await this.#close(job, () => this.#conclude(job, end))
      return end
    } catch (error) {
      this.#hasRaisedDoubt ||= !signal.aborted
      throw error
    }
  }

  #close(job: JobFolder, how: () => Promise<void>): Promise<void> {
    const closing =
      this.#closings.get(job) ??
      (job.isOpen ? how() : Promise.resolve()).finally(() => this.#closings.delete(job))
    this.#closings.set(job, closing)
    return closing
  }

  async #conclude(job: JobFolder, end: JobEnd): Promise<void> {
    const { actor, step, timeoutMs, sandbox, prepared } = job.record
    const { commands, rights } = this.spec
    // A result that was paid for is saved, even if the run is stopping.
    const { signal } = new AbortController()
    const worktree = await this.worktrees.find(prepared.slot, signal)
    const [stdout, stderr] = [
      await job.tail('stdout', commands.maxStdoutBytes),
      await job.tail('stderr', commands.maxStderrBytes),
    ]
    const lacksSandbox = end.end === 'result' && end.result.status === null
    if (
      (end.end !== 'result' && end.end !== 'limit') ||
      lacksSandbox ||
      worktree?.path !== job.record.worktree
    ) {
      const said = oneLine(lacksSandbox ? stderr : await job.tail('slurm.log', 1000), 600)
      await (end.end === 'neverSubmitted' || end.end === 'nodeDown' ? this.#forget(job) : this.#abandon(job))
      requireRepeatable(job.name, end, this.#slurm.directory, said)
      if (end.end === 'lost')
        this.scope.log(
          msg`The job ${job.name} was lost (${end.state}), so its command runs again, from a clean checkout.`,
        )
      return
    }

    const { status, ms, node, failure } = resultOf(end, job.record)
    const confined = await confine(this.scope, rights, sandbox, () => prepared.argv, worktree.path)
    const ended = {
      argv: prepared.argv,
      timeoutMs,
      worktree: worktree.path,
      log: join(this.#logs(), logName(actor, step)),
      failure,
    }
    const outcome = await outcomeOf(
      processResultOf(present(status), ms, timeoutMs, stdout, stderr),
      confined,
      ended,
      commands,
    )
    await job.saveOutcome({ ...(await this.conclude(worktree, prepared, outcome, signal)), site: node })
  }

  /** A node that was cut off may still be writing in the checkout, so the next job gets another. */
  async #abandon(job: JobFolder): Promise<void> {
    await this.worktrees.remove(job.record.prepared.slot)
    await this.#forget(job)
  }

  async #forget(job: JobFolder): Promise<void> {
    await job.remove()
    this.#known?.delete(job)
  }

  #logs(): string {
    return join(this.scope.folder.logs, this.scope.runId)
  }
}
