import type { Message } from '../../machines/base/message.ts'
import type { Database } from './database.ts'

export interface Refusal {
  reason: Message
  remedy: Message
}

/** The runs that a CLI has asked a dsh to start. A row goes in the transaction that adds its run. */
export class StartRequests {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(runId: string, body: object): void {
    this.#db.run('INSERT INTO start_requests VALUES (?, ?, NULL)', runId, JSON.stringify(body))
  }

  ids(): string[] {
    return this.#db.all<{ id: string }>('SELECT run_id AS id FROM start_requests').map(({ id }) => id)
  }

  get(runId: string): { body: unknown; refusal: Refusal | null } | undefined {
    const sql = 'SELECT body, refusal FROM start_requests WHERE run_id = ?'
    const row = this.#db.get<{ body: string; refusal: string | null }>(sql, runId)
    return row && { body: JSON.parse(row.body), refusal: JSON.parse(row.refusal ?? 'null') as Refusal | null }
  }

  refuse(runId: string, refusal: Refusal): void {
    this.#db.run('UPDATE start_requests SET refusal = ? WHERE run_id = ?', JSON.stringify(refusal), runId)
  }

  delete(runId: string): void {
    this.#db.run('DELETE FROM start_requests WHERE run_id = ?', runId)
  }
}
