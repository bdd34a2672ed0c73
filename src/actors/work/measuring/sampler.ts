import type { Message } from '../../../machines/base/message.ts'
import { amountOf } from '../../../machines/measuring/limits.ts'
import type { Registration } from '../../config/evaluator.ts'
import type { Measurement, Sample } from '../../store/measurements.ts'

/** Takes measurements and remembers them. bench/noise simulates one, and so tests the product's own rules. */
export interface Sampler {
  /** A measurement whose key was taken before is not repeated: its record is returned. */
  take: (measurement: Measurement) => Promise<Sample>
  /** The commit's values in the search, oldest first, without its first look. With `site`, only those from there. */
  valuesOf(commit: string, site?: string): number[]
  /** How many measurements have been taken since this commit was last measured. */
  takenSince(commit: string): number
  isNoisy(): boolean
  /** Some of the noise may come from the seed. */
  isSeeded?: boolean
  /** It measures on several nodes or slots, whose values cannot be compared with each other. */
  hasSites?: boolean
  /** The limit that a measurement is outside of, if any. */
  breachIn(sample: Sample): Message | null
}

export type Rule = Pick<
  Registration,
  'metricDirection' | 'repeats' | 'minImprovement' | 'maxConfirmRuns' | 'maxConfirmMs' | 'limits'
>

export function leastGain({ minImprovement }: Rule, over: number): number {
  return amountOf(minImprovement, Math.abs(over))
}
