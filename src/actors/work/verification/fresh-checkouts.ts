import { english, msg } from '../../../machines/base/message.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Origin, Use } from '../../workspace/worktrees.ts'
import { notRun, type CommitCommand, type CommitOutcome, type CommitRunner } from '../command-at-commit.ts'
import type { RunSteps } from '../run-steps.ts'
import { SetupError } from '../setup-error.ts'

const slotPrefix = 'final-'

/**
 * Where every kind of run takes its verdict. Each commit gets a new checkout of its own, with empty caches, and
 * `setup` runs on that commit's files. Nothing that the search left behind is within reach.
 */
export class FreshCheckouts implements CommitRunner {
  readonly #run: RunScope
  readonly #steps: RunSteps
  readonly #base: Origin
  readonly #origins: Origin[]
  readonly #prefix: string
  readonly #setupFailures = new Map<string, CommitOutcome>()

  /** A commit among `others` gets the dependencies that are named there, and any other gets all of the run's. */
  constructor(run: RunScope, steps: RunSteps, base: Origin, others: Origin[] = [], prefix = slotPrefix) {
    this.#run = run
    this.#steps = steps
    this.#base = base
    this.#origins = [base, ...others]
    this.#prefix = prefix
  }

  /** Checkouts of their own, which also get a copy of these paths from the person's checkout. */
  withHidden(hidden: string[]): FreshCheckouts {
    return new FreshCheckouts(
      this.#run,
      this.#steps,
      { ...this.#base, hidden },
      this.#origins.slice(1),
      'hidden-',
    )
  }

  /** Ends the run's processes, and removes the search's worktrees. No agent may be alive. */
  async clear(): Promise<void> {
    await this.#run.reaper.sweep()
    await this.#steps.worktrees.removeAllBut(
      (name) => name.startsWith(slotPrefix) || this.#steps.commands.isBusy(name),
    )
  }

  /** Throws if the base cannot be set up. Any other commit that cannot be set up fails its commands. */
  run(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    return this.runIn(command.commit, command, signal)
  }

  /** Uses the checkout of `commit`, with its setup and its caches, for a command at a commit that builds on it. */
  async runIn(commit: string, command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome> {
    const { actor, slot: queue } = command
    const origin = {
      commit,
      ...this.#origins.find((one) => one.commit === commit),
      hidden: this.#base.hidden,
    }
    const fresh = {
      ...command,
      slot: this.#slotOf(commit),
      queue,
      origin,
      parent: command.commit === commit ? undefined : commit,
    }
    for (let isRetry = false; ; isRetry = true) {
      try {
        return this.#setupFailures.get(commit) ?? (await this.#steps.commands.run(fresh, signal))
      } catch (error) {
        if (!(error instanceof SetupError) || commit === this.#base.commit) throw error
        if (isRetry)
          this.#setupFailures.set(
            commit,
            notRun(msg`its checkout could not be set up`, english(error.reason)),
          )
        else await this.#requireWorkingSetup({ actor, signal })
      }
    }
  }

  async remove(commit: string): Promise<void> {
    await this.#steps.worktrees.remove(this.#slotOf(commit))
  }

  /** A setup that fails on the base too, as with the network down, is not the commit's fault. */
  async #requireWorkingSetup(use: Use): Promise<void> {
    const { worktrees } = this.#steps
    await worktrees.checkOut('setup', this.#base.commit, { ...use, origin: this.#base })
    await worktrees.remove('setup')
  }

  /** The names are equally long, since a path's length can change a timing. */
  #slotOf(commit: string): string {
    return this.#prefix + commit.slice(0, 12)
  }
}
