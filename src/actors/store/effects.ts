import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import type { Database } from './database.ts'
import { parseRecord } from './records.ts'

export interface EffectKey {
  runId: string
  actor: string
  step: string
}

/** The results of effects that must not be paid for twice. */
export class Effects {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  /** The wrapper tells a recorded null from no record. */
  recall<Result>(
    { runId, actor, step }: EffectKey,
    schema: z.ZodType<Result>,
  ): { result: Result } | undefined {
    const sql = 'SELECT result FROM effects WHERE run_id = ? AND actor = ? AND step = ?'
    const row = this.#db.get<{ result: string }>(sql, runId, actor, step)
    return row && { result: parseRecord(schema, row.result, msg`the step ${step} of ${actor}`) }
  }

  record<Result>({ runId, actor, step }: EffectKey, schema: z.ZodType<Result>, result: Result): void {
    const json = JSON.stringify(z.encode(schema, result))
    this.#db.run('INSERT OR IGNORE INTO effects VALUES (?, ?, ?, ?)', runId, actor, step, json)
  }

  count(runId: string): number {
    return (
      this.#db.get<{ count: number }>('SELECT count(*) AS count FROM effects WHERE run_id = ?', runId)
        ?.count ?? 0
    )
  }
}
