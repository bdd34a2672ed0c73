import type { Database } from './database.ts'

export interface ReviewBranch {
  name: string
  /** The person's commit that it starts from. */
  base: string
  tip: string
  /** The run's own commit that it holds. */
  result: string
}

/** The latest branch that `troupe branch` made for each run. */
export class ReviewBranches {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  get(runId: string): ReviewBranch | undefined {
    return this.#db.get('SELECT name, base, tip, result FROM review_branches WHERE run_id = ?', runId)
  }

  set(runId: string, { name, base, tip, result }: ReviewBranch): void {
    this.#db.run(
      'INSERT OR REPLACE INTO review_branches VALUES (?, ?, ?, ?, ?)',
      runId,
      name,
      base,
      tip,
      result,
    )
  }
}
