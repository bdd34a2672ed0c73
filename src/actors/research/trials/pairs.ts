import { gainOf } from '../../../machines/research/verdict.ts'
import type { Gauge, Rule } from './gauge.ts'
import { estimateOf, mean, type Estimate } from './statistics.ts'

export interface Contest {
  key: string
  candidate: string
  incumbent: string
}

export interface Pair {
  candidate: number
  incumbent: number
}

/** Fewer say nothing of the spread. */
export const leastPairs = 3

/**
 * Measures the two side by side until a cap is reached, and yields each pair or the candidate's failure.
 * They take turns to go first, so that a drifting machine favours neither.
 */
export async function* pairsOf(
  gauge: Gauge,
  rule: Rule,
  contest: Contest,
): AsyncGenerator<Pair | { problem: string }> {
  let ms = 0
  for (let pair = 1; 2 * pair <= rule.maxConfirmRuns && ms < rule.maxConfirmMs; pair++) {
    const values = new Map<keyof Pair, number>()
    for (const side of pair % 2 === 1
      ? (['incumbent', 'candidate'] as const)
      : (['candidate', 'incumbent'] as const)) {
      const sample = await gauge.take({
        key: `${contest.key}-${pair}-${side}`,
        commit: contest[side],
        isScreening: false,
      })
      ms += sample.ms
      if ('metric' in sample) values.set(side, sample.metric)
      else if (side === 'candidate') yield sample
    }
    const [candidate, incumbent] = [values.get('candidate'), values.get('incumbent')]
    if (candidate !== undefined && incumbent !== undefined) yield { candidate, incumbent }
  }
}

export function gainIn(pairs: Pair[], { metricDirection }: Rule): Estimate {
  const gains = pairs.map(({ candidate, incumbent }) => gainOf(candidate, incumbent, metricDirection))
  return estimateOf(
    gains,
    pairs.flatMap(({ candidate, incumbent }) => [candidate, incumbent]),
  )
}

export function meanOf(pairs: Pair[], side: keyof Pair): number {
  return Number(mean(pairs.map((pair) => pair[side])).toPrecision(12))
}
