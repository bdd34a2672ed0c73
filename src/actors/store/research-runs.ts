import { english, msg, type Message } from '../../machines/base/message.ts'
import { comparisonSchema, type Comparison } from '../../machines/research/comparison.ts'
import type { Database } from './database.ts'
import { codedColumn, withMessage, type WithCoded } from './message-columns.ts'
import { parseRecord } from './records.ts'

export interface Published {
  branch: string | null
  commit: string | null
  note: Message | null
}

/** A research run's branch. Its first measurement adds the row. */
export class ResearchRuns {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  setPublished(runId: string, { branch, commit, note }: Published): void {
    const sql =
      'UPDATE research_runs SET branch = ?, branch_commit = ?, branch_note = ?, coded = ? WHERE run_id = ?'
    this.#db.run(sql, branch, commit, note && english(note), codedColumn(note), runId)
  }

  /** Only version 0.1.0 wrote this. */
  comparison(runId: string): Comparison | null {
    const row = this.#db.get<{ comparison: string | null }>(
      'SELECT comparison FROM research_runs WHERE run_id = ?',
      runId,
    )
    return parseRecord(comparisonSchema.nullable(), row?.comparison ?? 'null', msg`the final comparison`)
  }

  published(runId: string): Published | undefined {
    const sql =
      'SELECT branch, branch_commit AS "commit", branch_note AS note, coded FROM research_runs WHERE run_id = ?'
    const row = this.#db.get<WithCoded<Published>>(sql, runId)
    return row && withMessage<Published>('note', row)
  }
}
