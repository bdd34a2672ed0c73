import type { Database } from './database.ts'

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

  recall<Result>({ runId, actor, step }: EffectKey): { result: Result } | undefined {
    const sql = 'SELECT result FROM effects WHERE run_id = ? AND actor = ? AND step = ?'
    const row = this.#db.get<{ result: string }>(sql, runId, actor, step)
    return row && { result: JSON.parse(row.result) as Result }
  }

  record({ runId, actor, step }: EffectKey, result: unknown): void {
    this.#db.run(
      'INSERT OR IGNORE INTO effects VALUES (?, ?, ?, ?)',
      runId,
      actor,
      step,
      JSON.stringify(result ?? null),
    )
  }
}
