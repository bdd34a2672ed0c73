import { present } from '../../machines/present.ts'
import type { Usage } from '../ports.ts'
import type { Database } from './database.ts'

export interface AgentSpend extends Usage {
  requests: number
  tokens: number
}

const totals = `SELECT total(requests) AS requests, total(input_tokens) AS inputTokens,
  total(cached_tokens) AS cachedTokens, total(output_tokens) AS outputTokens,
  total(input_tokens + cached_tokens + output_tokens) AS tokens FROM agent_sessions`

/** What each child agent spent. It is written request by request, so a crash forgets none of it. */
export class AgentSessions {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(id: string, runId: string, actor: string): void {
    this.#db.run('INSERT INTO agent_sessions (id, run_id, actor) VALUES (?, ?, ?)', id, runId, actor)
  }

  addRequest(id: string): void {
    this.#db.run('UPDATE agent_sessions SET requests = requests + 1 WHERE id = ?', id)
  }

  addUsage(id: string, { inputTokens, cachedTokens, outputTokens }: Usage): void {
    this.#db.run(
      `UPDATE agent_sessions SET input_tokens = input_tokens + ?, cached_tokens = cached_tokens + ?,
       output_tokens = output_tokens + ? WHERE id = ?`,
      inputTokens,
      cachedTokens,
      outputTokens,
      id,
    )
  }

  spentBySession(id: string): AgentSpend {
    return present(this.#db.get<AgentSpend>(`${totals} WHERE id = ?`, id))
  }

  spentByRun(runId: string): AgentSpend {
    return present(this.#db.get<AgentSpend>(`${totals} WHERE run_id = ?`, runId))
  }
}
