// A fault of the world costs only time: the run waits, and tries again.
import type { Message } from '../base/message.ts'

export type WaitState =
  'waitingForProvider' | 'waitingForDisk' | 'waitingForDatabase' | 'waitingForRepository'

export interface Wait {
  /** An attempt, a contestant, or `run` for all of it. */
  actor: string
  state: WaitState
  reason: Message
  since: string
}

const firstDelayMs = 1000
const longestDelayMs = 30_000

/** `tries` have failed so far, from 1. A provider's Retry-After can only lengthen the delay. */
export function retryDelayMs(tries: number, retryAfterMs = 0): number {
  return Math.max(retryAfterMs, Math.min(longestDelayMs, firstDelayMs * 2 ** (tries - 1)))
}

export interface ProviderFailure {
  code: string
  message: string
  status?: number
  retryAfterMs?: number
}

const refusals = /^(AUTH|QUOTA|(MISSING|INVALID)_CREDENTIAL)$/
const outages =
  /^(RATE_LIMIT|SERVER|TIMEOUT|TRANSPORT|STREAM_CLOSED|LLM_STREAM_IDLE_TIMEOUT|INSUFFICIENT_SYSTEM_RESOURCE)$/
const badReplies = /^(EMPTY|MALFORMED)_RESPONSE$/
/** About five minutes. Such a reply may be paid for, and may be the model's own doing. */
const badReplyTries = 14

/** An `outage` passes by itself, a `refusal` of the key or the account needs a person, and the rest is the `request`'s. */
export function causeOf({ code, status = 0 }: ProviderFailure): 'outage' | 'refusal' | 'request' {
  if (refusals.test(code) || [401, 402, 403].includes(status)) return 'refusal'
  return outages.test(code) || [408, 429].includes(status) || status >= 500 ? 'outage' : 'request'
}

/** `tries` have failed so far. */
export function isWorthRetrying(failure: ProviderFailure, tries: number): boolean {
  return causeOf(failure) === 'outage' || (badReplies.test(failure.code) && tries < badReplyTries)
}
