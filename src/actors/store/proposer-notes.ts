import type { Database } from './database.ts'

export const noteKinds = ['learned', 'next'] as const

export interface ProposerNote {
  number: number
  kind: (typeof noteKinds)[number]
  text: string
  /** The attempt whose proposer wrote it. */
  attempt: number
  /** The run of that attempt, if it is another. */
  earlierRun: string | null
}

/** What a research run's proposers write down for each other. */
export class ProposerNotes {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  /** Oldest first. */
  of(runId: string): ProposerNote[] {
    const sql = `SELECT number, kind, text, attempt, earlier_run AS earlierRun FROM proposer_notes
      WHERE run_id = ? ORDER BY number`
    return this.#db.all(sql, runId)
  }

  add(runId: string, { kind, text, attempt }: Pick<ProposerNote, 'kind' | 'text' | 'attempt'>): void {
    const sql = `INSERT INTO proposer_notes
      SELECT ?, coalesce(max(number), 0) + 1, ?, ?, ?, NULL FROM proposer_notes WHERE run_id = ?`
    this.#db.run(sql, runId, kind, text, attempt, runId)
  }

  remove(runId: string, number: number): void {
    this.#db.run('DELETE FROM proposer_notes WHERE run_id = ? AND number = ?', runId, number)
  }

  /** Copies those of the latest run that has any, in the same repository and with the same evaluator and metric. */
  inherit(runId: string): void {
    const sql = `INSERT OR IGNORE INTO proposer_notes
      SELECT ?, number, kind, text, attempt, coalesce(earlier_run, run_id) FROM proposer_notes WHERE run_id = (
        SELECT earlier.id FROM runs AS own JOIN runs AS earlier
          ON earlier.common_dir = own.common_dir AND earlier.seq < own.seq
        WHERE own.id = ? AND earlier.id IN (SELECT run_id FROM proposer_notes)
          AND earlier.spec ->> '$.evaluator.id' = own.spec ->> '$.evaluator.id'
          AND earlier.spec ->> '$.evaluator.metricName' = own.spec ->> '$.evaluator.metricName'
        ORDER BY earlier.seq DESC LIMIT 1
      )`
    this.#db.run(sql, runId, runId)
  }
}
