import { forever, settlesWithin } from '../base/wait.ts'
import type { RunScope } from '../runtime/run-scope.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import { differingPaths, Fingerprinter, type Fingerprint } from '../workspace/fingerprint.ts'
import { CheckoutError, type Worktrees } from '../workspace/worktrees.ts'
import { runConfined, type CommandOutcome, type CommandSpec } from './confined-command.ts'

export interface CommitCommand extends CommandSpec {
  actor: string
  step: string
  commit: string
  /** Commands in one slot share a checkout, and take turns. */
  slot: string
  /** Files and folders to fingerprint before the command and after it. */
  watch: string[]
}

export interface CommitOutcome extends CommandOutcome {
  /** The watched paths as the command found them. Null if it never ran. */
  inputs: Fingerprint | null
  /** The watched files that it changed or deleted. */
  changedInputs: string[]
}

/** Runs a command in a clean checkout of a commit. Plain data both ways, so that it can run elsewhere. */
export interface CommitRunner {
  run(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome>
}

export function localCommitRunner(run: RunScope, spec: RunSpec, worktrees: Worktrees): CommitRunner {
  const fingerprinter = new Fingerprinter()
  const queues = new Map<string, Promise<unknown>>()

  async function runNow(
    { actor, step, commit, slot, watch, ...command }: CommitCommand,
    signal: AbortSignal,
  ): Promise<CommitOutcome> {
    const worktree = await worktrees
      .checkOutPristine(slot, commit, { actor, signal })
      .catch((error: unknown) => {
        if (error instanceof CheckoutError) return error
        throw error
      })
    if (worktree instanceof CheckoutError) {
      const failure = 'could not run, because the commit cannot be checked out'
      return {
        failure,
        neverStarted: true,
        wasDenied: false,
        stdout: '',
        stderr: worktree.reason,
        ms: 0,
        inputs: null,
        changedInputs: [],
      }
    }
    const { whole: inputs, files } = await fingerprinter.takeInDetail(worktree.path, watch, signal)
    const outcome = await runConfined(run, spec, command, { actor, step, worktree: worktree.path }, signal)
    // A new file in a watched folder is litter, which the next checkout removes.
    const changedInputs = differingPaths(
      files,
      await fingerprinter.take(worktree.path, Object.keys(files), signal),
    )
    // A watched file among the caches would not be restored by the next checkout.
    if (changedInputs.length > 0) await worktrees.remove(slot)
    return { ...outcome, inputs, changedInputs }
  }

  return {
    run(command, signal) {
      const ahead = queues.get(command.slot) ?? Promise.resolve()
      const outcome = settlesWithin(ahead, forever, signal).then(() => {
        signal.throwIfAborted()
        return runNow(command, signal)
      })
      queues.set(
        command.slot,
        Promise.allSettled([ahead, outcome]).then(() => {}),
      )
      return outcome
    },
  }
}
