import * as z from 'zod'
import { english, msg } from '../../machines/base/message.ts'
import type { Ending } from '../../machines/lifecycle/ending.ts'
import { reasonOf } from '../base/errors.ts'
import { forever, settlesWithin } from '../base/wait.ts'
import type { RunScope } from '../runtime/run-scope.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import { CommitCaches } from '../workspace/commit-caches.ts'
import { differingPaths, Fingerprinter, fingerprintSchema } from '../workspace/fingerprint.ts'
import { CheckoutError, type Worktree, type Worktrees } from '../workspace/worktrees.ts'
import { notRun, type CommitCommand, type CommitOutcome, type CommitRunner } from './command-at-commit.ts'
import type { CommandOutcome } from './confined-command.ts'
import { readWorktreeFile, removeWorktreeFile } from './worktree-file.ts'
import { testsReported } from './reported-tests.ts'

/** What is noted before a command runs, to tell afterwards what it did. A Slurm job stores it. */
export const preparedSchema = z.object({
  slot: z.string(),
  argv: z.array(z.string()),
  inputs: fingerprintSchema,
  files: fingerprintSchema,
  /** Set if it was removed beforehand. */
  resultFile: z.string().optional(),
  /** Set if its test reports are to be read. */
  testsSince: z.number().optional(),
})
export type Prepared = z.infer<typeof preparedSchema>

/** Runs commands in one worktree for each slot. A subclass says where. */
export abstract class CheckoutRunner implements CommitRunner {
  protected readonly scope: RunScope
  protected readonly spec: RunSpec
  protected readonly worktrees: Worktrees
  readonly #fingerprinter = new Fingerprinter()
  readonly #queues = new Map<string, Promise<unknown>>()
  readonly #caches = new Map<string, CommitCaches>()

  constructor(run: RunScope, spec: RunSpec, worktrees: Worktrees) {
    this.scope = run
    this.spec = spec
    this.worktrees = worktrees
  }

  run(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    const { slot, queue = slot } = command
    const ahead = this.#queues.get(queue) ?? Promise.resolve()
    const outcome = settlesWithin(ahead, forever, signal)
      .then(() => {
        signal.throwIfAborted()
        return this.runInTurn(command, signal)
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

  /** Whether a command that an earlier host started may still be using that worktree. */
  abstract isBusy(slot: string): boolean

  /** Called once an actor, or the whole run, has stopped. */
  abstract settle(ending: Ending | null, actor?: string): Promise<void>

  /** Called when it is the command's turn. It goes on to `runBuilt`. */
  protected abstract runInTurn(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome>

  /** Runs it between `prepare` and `conclude`. */
  protected abstract runOnce(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome>

  /** A build that fails is not reported here: the command itself will show it, or does not need it. */
  protected async runBuilt(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    if (this.spec.workspace.caches.length === 0) return this.runOnce(command, signal)
    const { argv, builds = [], step, warmsUp } = command
    const { caches } = await this.#checkOut(command, signal)
    const warm = { ...command, isCold: false }
    // A build that runs the code could leave the answer behind, so a cold run first tries to do without.
    if (command.isCold && builds.length > 0) {
      const alone = await this.runOnce({ ...warm, isBeforeBuilds: true }, signal)
      if (alone.failure === null) return alone
    }
    for (const [index, build] of builds.entries()) {
      if (!caches?.commands.has(keyOf(build)))
        await this.runOnce(
          { ...warm, isPreparation: true, argv: build, step: `${step}-build-${index + 1}` },
          signal,
        )
    }
    if (warmsUp && !caches?.latestCommands.has(keyOf(argv))) {
      const first = await this.runOnce({ ...warm, isPreparation: true, step: `${step}-warm-up` }, signal)
      if (first.failure !== null) return first
    }
    return this.runOnce(warm, signal)
  }

  protected async prepare(
    command: CommitCommand,
    signal: AbortSignal,
  ): Promise<{ worktree: Worktree; prepared: Prepared }> {
    const { slot, watch, argv, readsTests, resultFile } = command
    const { worktree } = await this.#checkOut(command, signal)
    const isFresh = resultFile !== undefined && (await removeWorktreeFile(worktree.path, resultFile))
    const { whole: inputs, files } = await this.#fingerprinter.takeInDetail(worktree.path, watch, signal)
    const testsSince = readsTests ? Date.now() : undefined
    return {
      worktree,
      prepared: { slot, argv, inputs, files, resultFile: isFresh ? resultFile : undefined, testsSince },
    }
  }

  protected async conclude(
    worktree: Worktree,
    prepared: Prepared,
    outcome: CommandOutcome,
    signal: AbortSignal,
  ): Promise<CommitOutcome> {
    const { slot, argv, inputs, files, resultFile, testsSince } = prepared
    const caches = this.#caches.get(slot)
    caches?.commands.add(keyOf(argv))
    caches?.latestCommands.add(keyOf(argv))
    const tests = testsSince === undefined ? null : await testsReported(worktree, outcome, testsSince)
    const result = resultFile === undefined ? null : await readWorktreeFile(worktree.path, resultFile)
    // A new file in a watched folder is litter, which the next checkout removes.
    const changedInputs = differingPaths(
      files,
      await this.#fingerprinter.take(worktree.path, Object.keys(files), signal),
    )
    // A watched file among the caches would not be restored by the next checkout.
    if (changedInputs.length > 0) await this.worktrees.remove(slot)
    return { ...outcome, inputs, changedInputs, tests, resultText: result?.text }
  }

  async #checkOut(
    command: CommitCommand,
    signal: AbortSignal,
  ): Promise<{ worktree: Worktree; caches?: CommitCaches }> {
    const { slot, commit, actor, origin } = command
    const globs = this.spec.workspace.caches
    const known = this.#caches.get(slot)
    // After a restart nobody knows whose caches a worktree holds.
    if (globs.length > 0 && known === undefined) await this.worktrees.remove(slot)
    const worktree = await this.worktrees.checkOutPristine(slot, commit, { actor, signal, origin })
    if (globs.length === 0) return { worktree }

    const caches =
      known?.worktreePath === worktree.path
        ? known
        : new CommitCaches(worktree.path, await this.worktrees.reserveFolder(`${slot}-caches`), globs)
    this.#caches.delete(slot)
    try {
      await caches.switchTo(worktree, command, signal)
    } catch (error) {
      signal.throwIfAborted()
      await this.worktrees.requireUsable(error)
      if (caches !== known) throw error
      this.scope.log(msg`Starting again from empty caches. ${reasonOf(error)}`)
      return this.#checkOut(command, signal)
    }
    this.#caches.set(slot, caches)
    return { worktree, caches }
  }
}

function keyOf(argv: string[]): string {
  return JSON.stringify(argv)
}
