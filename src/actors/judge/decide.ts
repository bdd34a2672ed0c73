import { localJudge } from '../../machines/judge/local.ts'
import type { Ask, Judge, Ruling, Topic } from '../../machines/judge/questions.ts'
import type { JudgeAccount } from './account.ts'
import type { JevClient } from './jev-client.ts'
import { JevFailure } from './jev-http.ts'
import { jevJudge } from './jev.ts'

export type Decide = <T extends Topic>(topic: T, ask: Ask<T>, signal: AbortSignal) => Promise<Ruling<T>>

const local: Judge = localJudge

/** What to tell the user about each failure that only they can fix. */
const remedies: Partial<Record<string, string>> = {
  authentication: 'Jev refused the key. Check turn.apiKey or JEV_API_KEY.',
  billing: 'The account behind the key has no credit. Add some, or remove the key.',
  'http-404': 'Jev was not found. Check turn.jevEndpoint and turn.jevModel.',
  'bad-proxy': 'HTTP_PROXY or HTTPS_PROXY is no address. Correct it, and restart dsh.',
}

/**
 * Asks Jev if the key and the settings allow it, and falls back to the local judge. Every decision is
 * recorded.
 */
export function decider(
  task: JudgeAccount,
  client: JevClient,
  key: string | undefined,
  warn: (text: string) => void,
): Decide {
  return async (topic, ask, signal) => {
    let usd: number | null = 0
    const onCost = (cost: number | null): void =>
      void (usd = cost === null || usd === null ? null : usd + cost)
    let reason: string | null = null

    async function askJev(): Promise<Ruling<typeof topic>> {
      if (key === undefined) throw new JevFailure('no-api-key', 'task')
      const isAboutContext = topic === 'relevance' || topic === 'remainingWork'
      if (isAboutContext && task.settings.contextSelection === 'local')
        throw new JevFailure('local-selection', 'request')
      return jevJudge((inquiry) => client.ask(inquiry, { task, key, signal, onCost }))[topic](ask)
    }

    const ruling = await askJev().catch((error: unknown) => {
      if (!(error instanceof JevFailure)) throw error
      reason = error.message
      const remedy = error.cost === 'task' ? remedies[reason] : undefined
      if (remedy !== undefined) warn(`The local judge decides in Jev's place. ${remedy}`)
      return local[topic](ask)
    })
    task.record({ type: 'decision', topic, by: reason === null ? 'jev' : 'local', reason, ...ruling, usd })
    return ruling
  }
}
