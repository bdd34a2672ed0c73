import { present } from '../../machines/base/present.ts'
import type { Usage } from '../../machines/base/prices.ts'
import type { Spend } from '../../machines/lifecycle/spend.ts'
import type { Database } from './database.ts'

export type AgentSpend = Usage & Spend

const totals = `SELECT total(requests) AS requests, total(input_tokens) AS inputTokens,
  total(cached_tokens) AS cachedTokens, total(output_tokens) AS outputTokens,
  total(input_tokens + cached_tokens + output_tokens) AS tokens, total(active_ms) AS ms,
  iif(count(usd) = count(*), total(usd), NULL) AS usd FROM agent_sessions`

/** What each child agent spent. It is saved at each request, so it survives a crash. */
export class AgentSessions {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(id: string, runId: string, actor: string, cwd: string, isPriced: boolean): void {
    this.#db.run(
      'INSERT INTO agent_sessions (id, run_id, actor, cwd, usd) VALUES (?, ?, ?, ?, ?)',
      id,
      runId,
      actor,
      cwd,
      isPriced ? 0 : null,
    )
  }

  latest(runId: string, actor: string): { id: string; cwd: string } | undefined {
    return this.#db.get(
      'SELECT id, cwd FROM agent_sessions WHERE run_id = ? AND actor = ? ORDER BY rowid DESC',
      runId,
      actor,
    )
  }

  setActiveTime(id: string, ms: number): void {
    this.#db.run('UPDATE agent_sessions SET active_ms = ? WHERE id = ?', Math.round(ms), id)
  }

  addRequest(id: string): void {
    this.#db.run('UPDATE agent_sessions SET requests = requests + 1 WHERE id = ?', id)
  }

  addUsage(id: string, { inputTokens, cachedTokens, outputTokens }: Usage, usd: number | null): void {
    this.#db.run(
      `UPDATE agent_sessions SET input_tokens = input_tokens + ?, cached_tokens = cached_tokens + ?,
       output_tokens = output_tokens + ?, usd = usd + ? WHERE id = ?`,
      inputTokens,
      cachedTokens,
      outputTokens,
      usd,
      id,
    )
  }

  spentBySession(id: string): AgentSpend {
    return present(this.#db.get<AgentSpend>(`${totals} WHERE id = ?`, id))
  }

  spentByActor(runId: string, actor: string): AgentSpend {
    return present(this.#db.get<AgentSpend>(`${totals} WHERE run_id = ? AND actor = ?`, runId, actor))
  }

  spentByRun(runId: string): AgentSpend {
    return present(this.#db.get<AgentSpend>(`${totals} WHERE run_id = ?`, runId))
  }
}
