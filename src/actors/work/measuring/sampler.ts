import type { Registration } from '../../config/evaluator.ts'
import type { Measurement, Sample } from '../../store/measurements.ts'

/** Takes measurements and remembers them. bench/noise simulates one, and so tests the product's own rules. */
export interface Sampler {
  /** A measurement whose key was taken before is not repeated: its record is returned. */
  take: (measurement: Measurement) => Promise<Sample>
  /** The commit's values in the search, oldest first, without its screening measurement. */
  valuesOf(commit: string): number[]
  /** How many measurements have been taken since this commit was last measured. */
  takenSince(commit: string): number
  isNoisy(): boolean
}

export type Rule = Pick<
  Registration,
  'metricDirection' | 'repeats' | 'minImprovement' | 'maxConfirmRuns' | 'maxConfirmMs'
>

export function leastGain({ minImprovement }: Rule, over: number): number {
  return typeof minImprovement === 'number'
    ? minImprovement
    : (Math.abs(over) * Number.parseFloat(minImprovement)) / 100
}
