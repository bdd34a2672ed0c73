import { setTimeout as sleep } from 'node:timers/promises'
import { clip } from '../base/text.ts'
import { secretsInEnvironment } from '../process/environment.ts'
import type { JudgeAccount } from './account.ts'
import { JevFailure, JevHttp, type JevQuestion, type JevReply } from './jev-http.ts'
import { redact } from './redact.ts'

export interface Inquiry {
  state: object
  questions: Record<string, JevQuestion>
}

export interface Asker {
  task: JudgeAccount
  key: string
  signal: AbortSignal
  /** Called with each request's cost, or null if its model has no price. */
  onCost: (usd: number | null) => void
}

const cooldownMs = 60_000
const usualRetryMs = 500
/** The user's turn waits during a retry, so a longer Retry-After starts a cooldown instead. */
const longestRetryMs = 10_000

/**
 * The client that all tasks share. It redacts requests, enforces each task's limits, retries, and backs off.
 */
export class JevClient {
  readonly #http = new JevHttp()
  #cooldownUntil = 0

  /** Rejects with a `JevFailure` whenever Jev gives no answer. */
  async ask(inquiry: Inquiry, asker: Asker): Promise<JevReply['answers']> {
    const first = await this.#try(inquiry, asker, 1)
    if (!(first instanceof JevFailure)) return first
    const waitMs = Math.max(0, first.retryAfterMs ?? usualRetryMs)
    const isWorthRetrying = first.cost === 'shorten' || (first.cost === 'retry' && waitMs <= longestRetryMs)
    if (isWorthRetrying && first.cost === 'retry') await sleep(waitMs, undefined, { signal: asker.signal })

    const last = isWorthRetrying ? await this.#try(inquiry, asker, first.cost === 'shorten' ? 0.5 : 1) : first
    if (!(last instanceof JevFailure)) return last
    if (last.cost === 'retry') this.#cooldownUntil = Date.now() + Math.max(cooldownMs, last.retryAfterMs ?? 0)
    if (last.cost === 'task') asker.task.stopJev(last.message)
    throw last
  }

  close(): Promise<void> {
    return this.#http.close()
  }

  async #try(
    inquiry: Inquiry,
    { task, key, signal, onCost }: Asker,
    share: number,
  ): Promise<JevReply['answers'] | JevFailure> {
    const { jevModel: model, jevEndpoint: endpoint, jevTimeoutMs: timeoutMs } = task.settings
    const route = { provider: 'jev', model }
    const hindrance = this.#hindrance(task) ?? (task.whyNotSpend(route) && 'max-extra-usd')
    if (hindrance) return new JevFailure(hindrance, 'request')

    const secrets = [key, ...secretsInEnvironment()]
    const safe = (value: object, fit: (text: string) => string): unknown =>
      JSON.parse(JSON.stringify(value), (_, inner: unknown) =>
        typeof inner === 'string' ? fit(redact(inner, secrets)).toWellFormed() : inner,
      )
    const state = safe(inquiry.state, (text) => clip(text, Math.max(100, Math.ceil(text.length * share))))
    const body = JSON.stringify({ model, state, questions: safe(inquiry.questions, String) })

    task.countRequest('jev', route)
    try {
      const { answers, usage } = await this.#http.post({ endpoint, key, body, timeoutMs, signal })
      const inputTokens = Math.round(usage?.input_tokens ?? body.length / 4)
      onCost(
        task.addUsage('jev', route, {
          inputTokens,
          cachedTokens: 0,
          outputTokens: Math.round(usage?.output_tokens ?? 0),
        }),
      )
      if (usage?.truncated) return new JevFailure('truncated', 'shorten')
      const isComplete = Object.entries(inquiry.questions).every(
        ([id, { type }]) => answers[id]?.type === type,
      )
      return isComplete ? answers : new JevFailure('malformed-reply', 'retry')
    } catch (error) {
      if (error instanceof JevFailure) return error
      throw error
    }
  }

  #hindrance(task: JudgeAccount): string | undefined {
    if (Date.now() < this.#cooldownUntil) return 'resting'
    return (
      task.whyJevStopped() ??
      (task.requests('jev') >= task.settings.maxDecisions ? 'max-decisions' : undefined)
    )
  }
}
