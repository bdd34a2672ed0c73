import * as z from 'zod'

/** A noisy run's final pairs in short. Version 0.1.0 stored this, and `show --json` still gives it. */
export const comparisonSchema = z.object({
  bestCommit: z.string(),
  pairs: z.number(),
  /** Null with too few pairs. `low` and `high` bound the gain, with 95% confidence. */
  estimate: z
    .object({ baseline: z.number(), best: z.number(), gain: z.number(), low: z.number(), high: z.number() })
    .nullable(),
})
export type Comparison = z.infer<typeof comparisonSchema>
