// Plans a compaction: whether to replace the old steps, by which method, and how soon the savings cover the
// lost prompt cache.
import * as z from 'zod'
import type { Price } from '../base/prices.ts'
import { featuresSchema, type ShrinkMethod } from './features.ts'
import { marksOf, pressureOf, type Load, type PressureRules } from './pressure.ts'

export const shrinkPlanSchema = z.object({
  /** The methods that have not been tried yet, in order. */
  methods: featuresSchema.shape.compaction,
  budgetTokens: z.number(),
  /** How many requests it takes for the savings to cover the replacement's cost. Null if they never do. */
  breakEven: z.number().nullable(),
})
export type ShrinkPlan = z.infer<typeof shrinkPlanSchema>

export interface Survey {
  load: Load
  oldTokens: number
  tailTokens: number
  /** The tokens of the user's messages, which a replacement must keep verbatim. */
  wordTokens: number
  price: Price | null
}

const keptShare = 0.35
const aimedShareOfThreshold = 0.6
const leastShareOfThreshold = 0.1
const leastSaving = 0.1
/** The lines that frame a replacement and list what was archived. */
const frameTokens = 300
/**
 * For a model that is free or has no known price. Only the ratios matter, and these are common among
 * providers.
 */
const typicalPrice: Price = { input: 1, output: 4, cacheRead: 0.1 }

export function retainedTokens(load: Load, rules: PressureRules): number {
  return Math.min(rules.retainTokens, marksOf(load, rules).threshold / 4)
}

/** Whether the tail exceeds the tokens to retain by so much that the excess alone is worth compacting. */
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
  // However long the user's words are, half a share is left for the instructions and the evidence.
  const budgetTokens = Math.max(share, wordTokens + Math.max(frameTokens, Math.floor(share / 2)))
  if (pressure === 'calm' || oldTokens - budgetTokens < load.tokens * leastSaving) return null

  const isForced = pressure === 'critical'
  const methods = isForced ? allowed : allowed.slice(0, 1)
  return { methods, budgetTokens, breakEven: breakEvenOf(survey, budgetTokens, methods[0] === 'summary') }
}

/**
 * The replacement and the tail miss the prompt cache once. Each later request saves the cached price of the
 * removed tokens.
 */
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
