// 95% intervals. Each value is one task's, since repeats of a task are not independent trials.
import jStat from 'jstat'
import { sum } from './spend.ts'

export interface Interval {
  value: number
  /** Null if there are too few tasks. */
  low: number | null
  high: number | null
}

const z = 1.959964

/** Wilson's interval, which stays honest at none and at all. */
export function shareInterval(shares: number[]): Interval {
  const [n, value] = [shares.length, jStat.mean(shares)]
  const margin = z * Math.sqrt((value * (1 - value)) / n + z ** 2 / (4 * n ** 2))
  const bound = (side: number): number => (value + z ** 2 / (2 * n) + side * margin) / (1 + z ** 2 / n)
  return within({ value, low: bound(-1), high: bound(1) }, 0, 1)
}

/** Bonett and Price's: one made-up win and one loss keep a few ties from seeming to prove equality. */
export function shareDifferenceInterval(differences: number[]): Interval {
  const padded = [...differences, 1, -1]
  const [centre, margin] = [jStat.mean(padded), (z * jStat.stdev(padded, false)) / Math.sqrt(padded.length)]
  return within({ value: jStat.mean(differences), low: centre - margin, high: centre + margin }, -1, 1)
}

/** Student's. */
export function meanInterval(values: number[]): Interval {
  const [n, value] = [values.length, jStat.mean(values)]
  if (n < 2) return { value, low: null, high: null }
  const margin = (jStat.studentt.inv(0.975, n - 1) * jStat.stdev(values, true)) / Math.sqrt(n)
  return { value, low: value - margin, high: value + margin }
}

/** A ratio of totals, by the delta method. Null if the wholes are all zero. */
export function ratioInterval(pairs: { part: number; whole: number }[]): Interval | null {
  const total = sum(pairs.map(({ whole }) => whole))
  if (total === 0) return null
  const ratio = sum(pairs.map(({ part }) => part)) / total
  const linearized = pairs.map(({ part, whole }) => ratio + ((part - ratio * whole) * pairs.length) / total)
  return within(meanInterval(linearized), 0, 1)
}

export function within({ value, low, high }: Interval, least: number, most = Infinity): Interval {
  return { value, low: low && Math.max(least, low), high: high && Math.min(most, high) }
}
