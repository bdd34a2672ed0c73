import type { Usage } from '../../machines/base/prices.ts'
import type { Helper } from '../../machines/session/facts.ts'
import type { Database } from './database.ts'

export type Role = 'executor' | 'jev' | 'summarizer' | Helper

export interface SpendRow extends Usage {
  role: Role
  model: string
  requests: number
  /** Null if the model has no known price. */
  usd: number | null
}

/** What each task spent, by role and model. */
export class TaskSpend {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(
    taskId: string,
    { role, model, requests, inputTokens, cachedTokens, outputTokens, usd }: SpendRow,
  ): void {
    this.#db.run(
      `INSERT INTO task_spend VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
       requests = requests + excluded.requests, input_tokens = input_tokens + excluded.input_tokens,
       cached_tokens = cached_tokens + excluded.cached_tokens, output_tokens = output_tokens + excluded.output_tokens,
       usd = usd + excluded.usd`,
      taskId,
      role,
      model,
      requests,
      inputTokens,
      cachedTokens,
      outputTokens,
      usd,
    )
  }

  of(taskId: string): SpendRow[] {
    return this.#db.all(
      `SELECT role, model, requests, input_tokens AS inputTokens, cached_tokens AS cachedTokens,
       output_tokens AS outputTokens, usd FROM task_spend WHERE task_id = ? ORDER BY role <> 'executor', rowid`,
      taskId,
    )
  }
}
