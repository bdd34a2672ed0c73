import type { Database } from './database.ts'

/** The runs whose next stop the person is to be told of. A serial tells a resume's notice from the one before. */
export class DueNotices {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(runId: string): void {
    const sql = 'INSERT INTO due_notices VALUES (?, 1) ON CONFLICT DO UPDATE SET serial = serial + 1'
    this.#db.run(sql, runId)
  }

  ids(): string[] {
    return this.#db.all<{ id: string }>('SELECT run_id AS id FROM due_notices').map(({ id }) => id)
  }

  serialOf(runId: string): number | undefined {
    return this.#db.get<{ serial: number }>('SELECT serial FROM due_notices WHERE run_id = ?', runId)?.serial
  }

  clear(runId: string, serial: number): void {
    this.#db.run('DELETE FROM due_notices WHERE run_id = ? AND serial = ?', runId, serial)
  }
}
