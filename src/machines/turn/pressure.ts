// When the context is too large, and when to look at it again.
import * as z from 'zod'

export const loadSchema = z.object({
  tokens: z.number(),
  /** The model's context window, if the host knows it. */
  window: z.number().nullable(),
})
export type Load = z.infer<typeof loadSchema>

export const pressureRulesSchema = z.object({
  pressureTokens: z.number(),
  ceilingRatio: z.number(),
  retainTokens: z.number(),
})
export type PressureRules = z.infer<typeof pressureRulesSchema>

export type Pressure = 'calm' | 'high' | 'critical'

/** dsh summarizes at 80% of the window, and Troupe must compact before that. */
const usableWindow = 0.75
const growthBetweenLooks = 1.25

export function marksOf({ window }: Load, rules: PressureRules): { threshold: number; ceiling: number } {
  const ceiling = Math.min(rules.pressureTokens * rules.ceilingRatio, (window ?? Infinity) * usableWindow)
  return { threshold: Math.round(ceiling / rules.ceilingRatio), ceiling: Math.round(ceiling) }
}

export function pressureOf(load: Load, rules: PressureRules): Pressure {
  const { threshold, ceiling } = marksOf(load, rules)
  if (load.tokens >= ceiling) return 'critical'
  return load.tokens >= threshold ? 'high' : 'calm'
}

/**
 * The size at which to consider compaction again. Under pressure it is above the current size, so a context
 * that cannot shrink is not retried at every step.
 */
export function nextLook(load: Load, rules: PressureRules): number {
  const grown = Math.ceil(load.tokens * growthBetweenLooks)
  return { calm: 0, high: Math.min(grown, marksOf(load, rules).ceiling), critical: grown }[
    pressureOf(load, rules)
  ]
}
