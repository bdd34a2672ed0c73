import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import type { Database } from './database.ts'
import { parseRecord } from './records.ts'

/** Each run's verdict with its evidence. Each kind of run has its own schema for it. */
export class Verdicts {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  /** A run that was extended replaces its verdict. */
  save<Verdict>(runId: string, schema: z.ZodType<Verdict>, verdict: Verdict): void {
    const json = JSON.stringify(z.encode(schema, verdict))
    this.#db.run('INSERT OR REPLACE INTO verdicts VALUES (?, ?)', runId, json)
  }

  get<Verdict>(runId: string, schema: z.ZodType<Verdict>): Verdict | undefined {
    const row = this.#db.get<{ verdict: string }>('SELECT verdict FROM verdicts WHERE run_id = ?', runId)
    return row && parseRecord(schema, row.verdict, msg`the verdict`)
  }
}
