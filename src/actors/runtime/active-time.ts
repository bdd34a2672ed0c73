import { Stopwatch } from '../base/stopwatch.ts'
import type { RunRow, Runs } from '../store/runs.ts'

/** The most live time that a crash can leave uncharged. */
const chargeEveryMs = 5000

/** The time that a run has been at work, over all its hosts. Only this time counts against its ceiling. */
export class ActiveTime extends Stopwatch {
  readonly #runs: Runs
  readonly #id: string
  #chargedMs: number

  constructor(runs: Runs, { id, activeMs }: RunRow) {
    super(activeMs)
    this.#runs = runs
    this.#id = id
    this.#chargedMs = activeMs
  }

  get isDue(): boolean {
    return this.ms - this.#chargedMs >= chargeEveryMs
  }

  charge(): void {
    const { ms } = this
    this.#runs.addActiveTime(this.#id, ms - this.#chargedMs)
    this.#chargedMs = ms
  }
}
