import type { Database } from './database.ts'

export interface RunEvent {
  seq: number
  at: number
  text: string
}

/** Each run's progress, in lines for people. */
export class Events {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(runId: string, text: string): void {
    this.#db.run('INSERT INTO events (run_id, at, text) VALUES (?, ?, ?)', runId, Date.now(), text)
  }

  after(runId: string, seq: number): RunEvent[] {
    return this.#db.all(
      'SELECT seq, at, text FROM events WHERE run_id = ? AND seq > ? ORDER BY seq',
      runId,
      seq,
    )
  }
}
