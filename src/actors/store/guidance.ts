import type { Database } from './database.ts'

/** What a person has told a run's agents. */
export class Guidance {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(runId: string, text: string): void {
    this.#db.run('INSERT INTO guidance (run_id, text) VALUES (?, ?)', runId, text)
  }

  /** Oldest first. */
  of(runId: string): string[] {
    return this.#db
      .all<{ text: string }>('SELECT text FROM guidance WHERE run_id = ? ORDER BY seq', runId)
      .map(({ text }) => text)
  }
}
