import type { RunRow, Runs } from '../store/runs.ts'

/** The most live time that a crash can leave uncharged. */
const chargeEveryMs = 5000

/** The time that a run has been live, over all its hosts. Only this time counts against its ceiling. */
export class ActiveTime {
  readonly #runs: Runs
  readonly #row: RunRow
  readonly #since = performance.now()
  #chargedAt = this.#since

  constructor(runs: Runs, row: RunRow) {
    this.#runs = runs
    this.#row = row
  }

  get totalMs(): number {
    return this.#row.activeMs + performance.now() - this.#since
  }

  get isDue(): boolean {
    return performance.now() - this.#chargedAt >= chargeEveryMs
  }

  charge(): void {
    const now = performance.now()
    this.#runs.addActiveTime(this.#row.id, now - this.#chargedAt)
    this.#chargedAt = now
  }
}
