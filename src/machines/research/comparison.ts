import * as z from 'zod'

/** The fresh comparison of the baseline and the best that ends a noisy run. */
export const comparisonSchema = z.object({
  bestCommit: z.string(),
  pairs: z.number(),
  /** Null with too few pairs. `low` and `high` bound the gain, with 95% confidence. */
  estimate: z
    .object({ baseline: z.number(), best: z.number(), gain: z.number(), low: z.number(), high: z.number() })
    .nullable(),
})
export type Comparison = z.infer<typeof comparisonSchema>
