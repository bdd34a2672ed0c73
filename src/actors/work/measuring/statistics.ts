import jStat from 'jstat'

export const mean = (values: number[]): number => jStat.mean(values)
export const median = (values: number[]): number => jStat.median(values)
export const spread = (values: number[]): number => jStat.stdev(values, true)

export interface Estimate {
  mean: number
  error: number
  /** How far the truth may lie to one side of the mean, with this chance of lying further still. */
  margin: (chance: number) => number
}

/**
 * Takes two values or more. Whole numbers can agree by chance and seem to have no noise, so the spread is
 * taken as at least half of the smallest step among the `readings` behind the values.
 */
export function estimateOf(values: number[], readings = values): Estimate {
  const levels = [...new Set(readings)].sort((a, b) => a - b)
  const steps = levels.slice(1).map((level, index) => level - (levels[index] ?? NaN))
  const leastSpread = steps.length === 0 ? 0 : Math.min(...steps) / 2
  const error = Math.max(spread(values), leastSpread) / Math.sqrt(values.length)
  return {
    mean: mean(values),
    error,
    margin: (chance) => error * jStat.studentt.inv(1 - chance, values.length - 1),
  }
}
