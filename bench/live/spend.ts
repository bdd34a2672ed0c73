// One attempt's requests. dsh's meter and the Jev relay both append to the file, so one cap covers both.
import { randomUUID } from 'node:crypto'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { z } from 'zod'
import { costOf, priceOf, type Usage } from '../../src/machines/base/prices.ts'
import type { Plan } from './plan.ts'

export const refusalSchema = z.enum(['max-usd', 'max-requests', 'no-price'])

const entrySchema = z.object({
  id: z.string(),
  provider: z.string(),
  model: z.string(),
  effort: z.string().optional(),
  inputTokens: z.number(),
  cachedTokens: z.number(),
  outputTokens: z.number(),
  usd: z.number(),
  /** No usage has been reported, so it is charged for its estimated prompt. */
  isEstimate: z.boolean(),
  failure: z.string().optional(),
  refusal: refusalSchema.optional(),
})
export type Entry = z.infer<typeof entrySchema>

export const spendSchema = z.object({
  usd: z.number(),
  jevUsd: z.number(),
  requests: z.number(),
  estimatedRequests: z.number(),
  /** These three leave out Jev, which has no cache, and estimates. */
  inputTokens: z.number(),
  cachedTokens: z.number(),
  outputTokens: z.number(),
})
export type Spend = z.infer<typeof spendSchema>

export interface Meter {
  path: string
  plan: Pick<Plan, 'effort' | 'prices' | 'maxUsd' | 'maxRequests'>
}

/** The benchmark's own meter has the whole plan. */
export type PlanMeter = Meter & { plan: Plan }

export interface Admission {
  refusal?: z.infer<typeof refusalSchema>
  settle: (usage: Usage | undefined, failure?: string) => void
}

export const noUsage: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 }
export const isJev = ({ provider }: Entry): boolean => provider === 'jev'
const charsPerToken = 4

/** A request is written down before it is sent, so one that is cut off, or is still out, counts too. */
export function admit(
  { path, plan }: Meter,
  route: Pick<Entry, 'provider' | 'model' | 'effort'>,
  promptChars: number,
): Admission {
  const id = randomUUID()
  const price = priceOf(route, plan.prices)
  const write = (usage: Usage, rest: Partial<Entry>): void => {
    const entry: Entry = {
      id,
      ...route,
      ...usage,
      usd: price ? costOf(usage, price) : 0,
      isEstimate: false,
      ...rest,
    }
    appendFileSync(path, `${JSON.stringify(entry)}\n`)
  }
  const { usd, requests } = totalOf(readEntries(path))
  const overCap = usd >= plan.maxUsd ? 'max-usd' : requests >= plan.maxRequests ? 'max-requests' : undefined
  const refusal = price === null ? 'no-price' : overCap
  const estimate = { ...noUsage, inputTokens: Math.ceil(promptChars / charsPerToken) }
  if (refusal === undefined) write(estimate, { isEstimate: true })
  else write(noUsage, { refusal })
  return { refusal, settle: (usage, failure) => write(usage ?? estimate, { isEstimate: !usage, failure }) }
}

/** The latest line of each request, in the order that they began. A line may be half written. */
export function readEntries(path: string): Entry[] {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : []
  const entries = lines.map((line) => entrySchema.parse(JSON.parse(line)))
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()]
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

export function totalOf(entries: Entry[]): Spend {
  const sent = entries.filter(({ refusal }) => refusal === undefined)
  const reported = sent.filter((entry) => !entry.isEstimate && !isJev(entry))
  return {
    usd: sum(sent.map(({ usd }) => usd)),
    jevUsd: sum(sent.filter(isJev).map(({ usd }) => usd)),
    requests: sent.length,
    estimatedRequests: sent.filter(({ isEstimate }) => isEstimate).length,
    inputTokens: sum(reported.map(({ inputTokens }) => inputTokens)),
    cachedTokens: sum(reported.map(({ cachedTokens }) => cachedTokens)),
    outputTokens: sum(reported.map(({ outputTokens }) => outputTokens)),
  }
}
