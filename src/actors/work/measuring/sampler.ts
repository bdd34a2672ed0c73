import type { Registration } from '../../config/evaluator.ts'
import type { Measurement, Sample } from '../../store/measurements.ts'

/** An evaluator with its history. The simulation in bench/ supplies one too, so it tests these very rules. */
export interface Sampler {
  /** A key that was taken before returns its record. */
  take(measurement: Measurement): Promise<Sample>
  /** Oldest first, without its screening. */
  valuesOf(commit: string): number[]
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
