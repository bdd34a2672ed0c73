import { duration } from '../../machines/base/amounts.ts'
import { english, msg } from '../../machines/base/message.ts'
import { reasonOf } from '../base/errors.ts'
import { forever, settlesWithin } from '../base/wait.ts'
import type { RunScope } from '../runtime/run-scope.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import { CommitCaches } from '../workspace/commit-caches.ts'
import { differingPaths, Fingerprinter } from '../workspace/fingerprint.ts'
import { CheckoutError, type Worktree, type Worktrees } from '../workspace/worktrees.ts'
import { notRun, type CommitCommand, type CommitOutcome, type CommitRunner } from './command-at-commit.ts'
import { runConfined } from './confined-command.ts'
import { readWorktreeFile, removeWorktreeFile } from './worktree-file.ts'
import { watchTests } from './watch-tests.ts'

const mostReruns = 2
/** A suspension for less than this share of a command's time is lost in its noise. */
const harmlessShare = 0.01

/** Runs commands on this machine, in one worktree for each slot. */
export class LocalRunner implements CommitRunner {
  readonly #run: RunScope
  readonly #spec: RunSpec
  readonly #worktrees: Worktrees
  readonly #fingerprinter = new Fingerprinter()
  readonly #queues = new Map<string, Promise<unknown>>()
  readonly #caches = new Map<string, CommitCaches>()

  constructor(run: RunScope, spec: RunSpec, worktrees: Worktrees) {
    this.#run = run
    this.#spec = spec
    this.#worktrees = worktrees
  }

  run(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    const { slot, queue = slot } = command
    const ahead = this.#queues.get(queue) ?? Promise.resolve()
    const outcome = settlesWithin(ahead, forever, signal)
      .then(() => {
        signal.throwIfAborted()
        return this.#runUndisturbed(command, signal)
      })
      .catch((error: unknown) => {
        if (error instanceof CheckoutError)
          return notRun(msg`the commit cannot be checked out`, english(error.reason))
        throw error
      })
    this.#queues.set(
      queue,
      Promise.allSettled([ahead, outcome]).then(() => {}),
    )
    return outcome
  }

  /** A suspension can fail a command through its own time limits, and it spoils a timing. */
  async #runUndisturbed(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    for (let reruns = 0; ; reruns++) {
      const outcome = await this.#runBuilt(command, signal)
      const { suspendedMs, ms, failure } = outcome
      const isDisturbed = suspendedMs > harmlessShare * ms && (failure !== null || command.isTimed)
      if (!isDisturbed || reruns === mostReruns) return outcome
      this.#run.log(
        msg`dsh was not running for ${duration(suspendedMs)} of a command, so that command runs again.`,
      )
    }
  }

  /** A build that fails is not reported here: the command itself will show it, or does not need it. */
  async #runBuilt(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    if (this.#spec.workspace.caches.length === 0) return this.#runOnce(command, signal)
    const { argv, builds = [], step, warmsUp } = command
    const { caches } = await this.#checkOut(command, signal)
    const warm = { ...command, isCold: false }
    // A build that runs the code could leave the answer behind, so a cold run first tries to do without.
    if (command.isCold && builds.length > 0) {
      const alone = await this.#runOnce(warm, signal)
      if (alone.failure === null) return alone
    }
    for (const [index, build] of builds.entries()) {
      if (!caches?.commands.has(keyOf(build)))
        await this.#runOnce({ ...warm, argv: build, step: `${step}-build-${index + 1}` }, signal)
    }
    if (warmsUp && !caches?.latestCommands.has(keyOf(argv))) {
      const first = await this.#runOnce({ ...warm, step: `${step}-warm-up` }, signal)
      if (first.failure !== null) return first
    }
    return this.#runOnce(warm, signal)
  }

  async #runOnce(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    const { actor, step, slot, watch, argv, readsTests, resultFile } = command
    const { worktree, caches } = await this.#checkOut(command, signal)
    const isFresh = resultFile !== undefined && (await removeWorktreeFile(worktree.path, resultFile))
    const { whole: inputs, files } = await this.#fingerprinter.takeInDetail(worktree.path, watch, signal)
    const readTests = readsTests ? watchTests(worktree) : undefined
    const place = { actor, step, worktree: worktree.path }
    const outcome = await runConfined(this.#run, this.#spec, command, place, signal)
    caches?.commands.add(keyOf(argv))
    caches?.latestCommands.add(keyOf(argv))
    const tests = (await readTests?.(outcome)) ?? null
    const result = isFresh ? await readWorktreeFile(worktree.path, resultFile) : null
    // A new file in a watched folder is litter, which the next checkout removes.
    const changedInputs = differingPaths(
      files,
      await this.#fingerprinter.take(worktree.path, Object.keys(files), signal),
    )
    // A watched file among the caches would not be restored by the next checkout.
    if (changedInputs.length > 0) await this.#worktrees.remove(slot)
    return { ...outcome, inputs, changedInputs, tests, resultText: result?.text }
  }

  async #checkOut(
    command: CommitCommand,
    signal: AbortSignal,
  ): Promise<{ worktree: Worktree; caches?: CommitCaches }> {
    const { slot, commit, actor, origin } = command
    const globs = this.#spec.workspace.caches
    const known = this.#caches.get(slot)
    // After a restart nobody knows whose caches a worktree holds.
    if (globs.length > 0 && known === undefined) await this.#worktrees.remove(slot)
    const worktree = await this.#worktrees.checkOutPristine(slot, commit, { actor, signal, origin })
    if (globs.length === 0) return { worktree }

    const caches =
      known?.worktreePath === worktree.path
        ? known
        : new CommitCaches(worktree.path, await this.#worktrees.reserveFolder(`${slot}-caches`), globs)
    this.#caches.delete(slot)
    try {
      await caches.switchTo(worktree, command, signal)
    } catch (error) {
      signal.throwIfAborted()
      await this.#worktrees.requireUsable(error)
      if (caches !== known) throw error
      this.#run.log(msg`Starting again from empty caches. ${reasonOf(error)}`)
      return this.#checkOut(command, signal)
    }
    this.#caches.set(slot, caches)
    return { worktree, caches }
  }
}

function keyOf(argv: string[]): string {
  return JSON.stringify(argv)
}
