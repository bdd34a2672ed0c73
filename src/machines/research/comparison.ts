/** The fresh comparison of the baseline and the best that ends a noisy run. */
export interface Comparison {
  bestCommit: string
  pairs: number
  /** Null with too few pairs. `low` and `high` bound the gain, with 95% confidence. */
  estimate: { baseline: number; best: number; gain: number; low: number; high: number } | null
}
