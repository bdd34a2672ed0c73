import { z } from 'zod'

/** What was used, or the most that may be. Tokens count input, cached input and output alike. */
export const spendSchema = z.object({ requests: z.number(), tokens: z.number(), ms: z.number() })
export type Spend = z.infer<typeof spendSchema>

/** Names the first ceiling that `used` has reached, such as "ceiling of 50 requests". */
export function reachedCeiling(used: Spend, ceiling: Spend): string | undefined {
  if (used.requests >= ceiling.requests) return `ceiling of ${count(ceiling.requests, 'request')}`
  if (used.tokens >= ceiling.tokens) return `ceiling of ${count(ceiling.tokens, 'token')}`
  return used.ms >= ceiling.ms ? timeCeiling(ceiling) : undefined
}

export function timeCeiling(ceiling: Spend): string {
  return `time ceiling of ${duration(ceiling.ms)}`
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en-US')} ${noun}${amount === 1 ? '' : 's'}`
}

export function duration(ms: number): string {
  const rounded = (amount: number): number => Math.round(amount * 10) / 10
  if (ms < 1000) return `${Math.round(ms)} ms`
  if (ms < 120_000) return `${rounded(ms / 1000)} s`
  return ms < 7_200_000 ? `${rounded(ms / 60_000)} min` : `${rounded(ms / 3_600_000)} h`
}
