import type { Database } from './database.ts'

export interface ApplyRow {
  /** The state is `writing` during an apply or an undo, and stays so only if that was interrupted. */
  state: 'writing' | 'applied' | 'undone'
  result: string
  /** Commits of the working tree without and with the result. */
  before: string
  after: string
}

/** The latest apply of each run. */
export class Applies {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  save(runId: string, { state, result, before, after }: ApplyRow): void {
    this.#db.run('INSERT OR REPLACE INTO applies VALUES (?, ?, ?, ?, ?)', runId, state, result, before, after)
  }

  get(runId: string): ApplyRow | undefined {
    const sql = `SELECT state, result_commit AS result, before_commit AS before, after_commit AS after
      FROM applies WHERE run_id = ?`
    return this.#db.get(sql, runId)
  }
}
