import * as z from 'zod'
import { counted, dollars, duration } from '../base/amounts.ts'
import { msg, type Message } from '../base/message.ts'
import { completed, type Ending, type Limit } from './ending.ts'

/** What was used, or the most that may be. Tokens count input, cached input and output alike. */
export const spendSchema = z.object({
  requests: z.number(),
  tokens: z.number(),
  ms: z.number(),
  /** Null if a price is unknown, or if there is no ceiling. */
  usd: z.number().nullable(),
})
export type Spend = z.infer<typeof spendSchema>

export interface Reached {
  limit: Limit
  /** Such as "ceiling of 50 requests". */
  words: Message
}

export function reachedCeiling(used: Spend, ceiling: Spend): Reached | undefined {
  if (ceiling.usd !== null && (used.usd ?? 0) >= ceiling.usd)
    return { limit: 'max_usd', words: msg`ceiling of ${dollars(ceiling.usd)}` }
  if (used.requests >= ceiling.requests)
    return { limit: 'maxRunRequests', words: msg`ceiling of ${counted(ceiling.requests, 'request')}` }
  if (used.tokens >= ceiling.tokens)
    return { limit: 'max_tokens', words: msg`ceiling of ${counted(ceiling.tokens, 'token')}` }
  return used.ms >= ceiling.ms ? timeCeiling(ceiling) : undefined
}

export function timeCeiling(ceiling: Spend): Reached {
  return { limit: 'max_minutes', words: msg`time ceiling of ${duration(ceiling.ms)}` }
}

export function endingAt({ limit, words }: Reached): Ending {
  return completed(msg`It reached its ${words} (${limit}).`, limit)
}
