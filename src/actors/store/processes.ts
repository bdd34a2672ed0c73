import type { Database } from './database.ts'

export interface ProcessRow {
  actor: string
  pid: number
  /**
   * The start time, which distinguishes this process from a later one with the same pid. Null if it is
   * unknown.
   */
  birth: string | null
}

/** The commands that a run has started, until their processes are confirmed to have exited. */
export class Processes {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(runId: string, { actor, pid, birth }: ProcessRow): void {
    this.#db.run('INSERT OR REPLACE INTO processes VALUES (?, ?, ?, ?)', runId, actor, pid, birth)
  }

  of(runId: string): ProcessRow[] {
    return this.#db.all('SELECT actor, pid, birth FROM processes WHERE run_id = ?', runId)
  }

  remove(runId: string, pid: number): void {
    this.#db.run('DELETE FROM processes WHERE run_id = ? AND pid = ?', runId, pid)
  }
}
