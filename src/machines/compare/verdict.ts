import * as z from 'zod'

/** Each side's mean, and how much better the candidate is, with that gain's 95% interval. */
const estimateSchema = z.object({
  base: z.number(),
  candidate: z.number(),
  gain: z.number(),
  low: z.number(),
  high: z.number(),
})
export type Estimate = z.infer<typeof estimateSchema>

/** A comparison's verdict with its evidence. It is recorded once, and never worked out again. */
export const conclusionSchema = z.object({
  verdict: z.enum(['improved', 'worse', 'noGainShown']),
  pairs: z.number(),
  /** Null with too few pairs. */
  estimate: estimateSchema.nullable(),
  reason: z.string(),
})
export type Conclusion = z.infer<typeof conclusionSchema>

export interface Evidence {
  pairs: number
  estimate: Estimate | null
  /** The evaluator's `minImprovement`, in the metric's units. */
  leastGain: number
  hasSameFiles: boolean
}

export function conclude({ pairs, estimate, leastGain, hasSameFiles }: Evidence): Conclusion {
  const saying = (verdict: Conclusion['verdict'], reason: string): Conclusion => ({
    verdict,
    pairs,
    estimate,
    reason,
  })
  // One interval in twenty misses the truth, and here the truth is known.
  if (hasSameFiles)
    return saying('noGainShown', 'Both sides have the same files, so any difference is noise.')
  if (estimate === null)
    return saying(
      'noGainShown',
      'Too few pairs were measured in time to give an interval. Raise maxConfirmMs, or the time limit.',
    )
  const { low, high } = estimate
  if (high < 0) return saying('worse', 'The candidate is worse than the base.')
  if (low <= 0) return saying('noGainShown', 'The measurements cannot tell the candidate from the base.')
  return low >= leastGain
    ? saying('improved', 'The candidate is better than the base.')
    : saying('noGainShown', 'The candidate is better, but is not shown to reach minImprovement.')
}
