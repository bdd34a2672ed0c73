import jStat from 'jstat'

export const mean = (values: number[]): number => jStat.mean(values)
export const median = (values: number[]): number => jStat.median(values)
export const spread = (values: number[]): number => jStat.stdev(values, true)

export interface Estimate {
  mean: number
  error: number
  /** How far the truth may lie to one side of the mean, with this chance of lying further still. */
  margin: (chance: number) => number
  /** The chance that noise alone puts the mean this far to its side of zero. */
  pValue: () => number
}

/**
 * Takes two values or more. Those of a coarse metric can agree by chance and seem to have no noise, so the spread
 * is taken as at least half of the metric's `step`.
 */
export function estimateOf(values: number[], step: number): Estimate {
  const error = Math.max(spread(values), step / 2) / Math.sqrt(values.length)
  const [center, degrees] = [mean(values), values.length - 1]
  return {
    mean: center,
    error,
    margin: (chance) => error * criticalT(chance, degrees),
    pValue: () =>
      center === 0 ? 0.5 : error === 0 ? 0 : jStat.studentt.cdf(-Math.abs(center) / error, degrees),
  }
}

/** The standard deviation within the groups, with its degrees of freedom. */
export function pooledNoise(groups: number[][]): { deviation: number; degrees: number } {
  const degrees = groups.reduce((sum, { length }) => sum + length - 1, 0)
  const squares = groups.reduce(
    (sum, own) => sum + (own.length < 2 ? 0 : (own.length - 1) * spread(own) ** 2),
    0,
  )
  return { deviation: Math.sqrt(squares / degrees), degrees }
}

/** The t statistic that noise exceeds with this chance. */
export function criticalT(chance: number, degrees: number): number {
  return jStat.studentt.inv(1 - chance, degrees)
}

export function hasVaried(values: number[]): boolean {
  return new Set(values).size > 1
}

/**
 * The largest step in which the metric could be moving, given the values of each of some commits. It is 0 if no
 * commit's value has varied, because the difference between two commits is a gain, and says nothing of noise.
 */
export function stepOf(...valuesByCommit: number[][]): number {
  const values = valuesByCommit.flat()
  const [least, roundingError] = [Math.min(...values), Math.max(...values.map(Math.abs)) * 1e-9]
  if (valuesByCommit.every((own) => Math.max(...own) - Math.min(...own) <= roundingError)) return 0
  const divisorOf = (a: number, b: number): number =>
    b <= roundingError ? a : divisorOf(b, Math.abs(a - b * Math.round(a / b)))
  return values.reduce((step, value) => divisorOf(value - least, step), 0)
}
