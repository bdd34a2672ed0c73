// The paired test behind a run's verdict. docs/noise.md gives the rule and its error rates.
import { gainIn, leastPairs, meanOf, type Pair } from './pairs.ts'
import type { Rule } from './sampler.ts'

/** The chance in each tail of a 95% interval. */
export const eachTail = 0.025

/** Each side's mean, and the candidate's gain with its 95% interval. */
export interface GainInterval extends Pair {
  gain: number
  low: number
  high: number
}

/** Null with too few pairs. The interval holds only if their number was not chosen by what they showed. */
export function gainInterval(pairs: Pair[], rule: Pick<Rule, 'metricDirection'>): GainInterval | null {
  if (pairs.length < leastPairs) return null
  const { mean: gain, margin } = gainIn(pairs, rule)
  return {
    incumbent: meanOf(pairs, 'incumbent'),
    candidate: meanOf(pairs, 'candidate'),
    gain,
    low: gain - margin(eachTail),
    high: gain + margin(eachTail),
  }
}
