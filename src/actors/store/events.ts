import { english, type Message } from '../../machines/base/message.ts'
import type { Database } from './database.ts'
import { codedColumn, withMessage, type WithCoded } from './message-columns.ts'

export interface RunEvent {
  seq: number
  at: number
  text: Message
}

/** Each run's progress, in lines for people. */
export class Events {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(runId: string, text: Message): void {
    const sql = 'INSERT INTO events (run_id, at, text, coded) VALUES (?, ?, ?, ?)'
    this.#db.run(sql, runId, Date.now(), english(text), codedColumn(text))
  }

  after(runId: string, seq: number): RunEvent[] {
    return this.#rows('seq > ? ORDER BY seq', runId, seq)
  }

  /** The newest `most` that come before `seq`. Oldest first. */
  before(runId: string, seq: number, most: number): RunEvent[] {
    return this.#rows('seq < ? ORDER BY seq DESC LIMIT ?', runId, seq, most).reverse()
  }

  #rows(clause: string, runId: string, ...values: number[]): RunEvent[] {
    const sql = `SELECT seq, at, text, coded FROM events WHERE run_id = ? AND ${clause}`
    return this.#db
      .all<WithCoded<RunEvent>>(sql, runId, ...values)
      .map((row) => withMessage<RunEvent>('text', row))
  }
}
