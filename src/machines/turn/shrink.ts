// Whether a replacement is worth making, by which method, and when it pays for the cache that it loses.
import { z } from 'zod'
import type { Price } from '../base/prices.ts'
import { featuresSchema, type ShrinkMethod } from './features.ts'
import { marksOf, pressureOf, type Load, type PressureRules } from './pressure.ts'

export const shrinkPlanSchema = z.object({
  /** Those left to try, in order. */
  methods: featuresSchema.shape.compaction,
  budgetTokens: z.number(),
  /** The requests after which a replacement has paid for itself. Null if it never does. */
  breakEven: z.number().nullable(),
})
export type ShrinkPlan = z.infer<typeof shrinkPlanSchema>

export interface Survey {
  load: Load
  oldTokens: number
  tailTokens: number
  /** The user's messages that a replacement must carry. */
  wordTokens: number
  price: Price | null
}

const keptShare = 0.35
const aimedShareOfThreshold = 0.6
const leastShareOfThreshold = 0.1
const leastSaving = 0.1
/** The lines that frame a replacement and list what was archived. */
const frameTokens = 300
/** Only the ratios matter. These are common among providers. */
const typicalPrice: Price = { input: 1, output: 4, cacheRead: 0.1 }

export function retainedTokens(load: Load, rules: PressureRules): number {
  return Math.min(rules.retainTokens, marksOf(load, rules).threshold / 4)
}

/** Whether the tail holds enough beyond its share to be worth a replacement by itself. */
export function isTailBulky({ load, tailTokens }: Survey, rules: PressureRules): boolean {
  return tailTokens - retainedTokens(load, rules) >= load.tokens * leastSaving
}

export function planShrink(survey: Survey, rules: PressureRules, allowed: ShrinkMethod[]): ShrinkPlan | null {
  const { load, oldTokens, wordTokens } = survey
  const pressure = pressureOf(load, rules)
  const { threshold } = marksOf(load, rules)
  const room = Math.max(
    threshold * aimedShareOfThreshold - (load.tokens - oldTokens),
    threshold * leastShareOfThreshold,
  )
  const share = Math.floor(Math.min(oldTokens * keptShare, room))
  const hasRoomForEvidence = wordTokens + frameTokens <= share
  const budgetTokens = hasRoomForEvidence ? share : wordTokens + Math.max(frameTokens, Math.floor(share / 2))
  if (pressure === 'calm' || oldTokens - budgetTokens < load.tokens * leastSaving) return null

  const isForced = pressure === 'critical'
  const methods = isForced ? allowed : allowed.slice(0, 1)
  return { methods, budgetTokens, breakEven: breakEvenOf(survey, budgetTokens, methods[0] === 'summary') }
}

/** The replacement and the tail are read once at the full price. Each later request saves what was removed. */
function breakEvenOf(
  { load, oldTokens, tailTokens, price }: Survey,
  budget: number,
  isSummary: boolean,
): number | null {
  const { input, output, cacheRead = input } = price !== null && price.input > 0 ? price : typicalPrice
  const summaryCost = isSummary ? (load.tokens - tailTokens) * cacheRead + budget * output : 0
  const cost = (budget + tailTokens) * (input - cacheRead) + summaryCost
  const savingPerRequest = (oldTokens - budget) * cacheRead
  return savingPerRequest > 0 ? Math.max(0, Math.ceil(cost / savingPerRequest)) : null
}

export function paysBack({ breakEven }: ShrinkPlan, remainingRequests: number): boolean {
  return breakEven !== null && remainingRequests >= breakEven
}
