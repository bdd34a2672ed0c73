import { duration } from '../../machines/base/amounts.ts'
import { msg } from '../../machines/base/message.ts'
import { CheckoutRunner } from './checkout-runner.ts'
import type { CommitCommand, CommitOutcome } from './command-at-commit.ts'
import { runConfined } from './confined-command.ts'

const mostReruns = 2
/** A suspension for less than this share of a command's time is lost in its noise. */
const harmlessShare = 0.01

/** Runs commands on this machine. The reaper ends them, so none outlasts a stop. */
export class LocalRunner extends CheckoutRunner {
  isBusy(): boolean {
    return false
  }

  async settle(): Promise<void> {}

  /** A suspension can fail a command through its own time limits, and it spoils a timing. */
  protected async runInTurn(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    for (let reruns = 0; ; reruns++) {
      const outcome = await this.runBuilt(command, signal)
      const { suspendedMs, ms, failure } = outcome
      const isDisturbed = suspendedMs > harmlessShare * ms && (failure !== null || command.isTimed)
      if (!isDisturbed || reruns === mostReruns) return outcome
      this.scope.log(
        msg`dsh was not running for ${duration(suspendedMs)} of a command, so that command runs again.`,
      )
    }
  }

  protected async runOnce(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    const { worktree, prepared } = await this.prepare(command, signal)
    const place = { actor: command.actor, step: command.step, worktree: worktree.path }
    const outcome = await runConfined(this.scope, this.spec, command, place, signal)
    return this.conclude(worktree, prepared, outcome, signal)
  }
}
