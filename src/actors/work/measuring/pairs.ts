import { gainOf } from '../../../machines/measuring/direction.ts'
import type { Rule, Sampler } from './sampler.ts'
import { estimateOf, mean, type Estimate } from './statistics.ts'

/** Two commits to measure side by side. */
export interface Pairing {
  /** Starts the key of each measurement, so that none is taken twice. */
  key: string
  candidate: string
  incumbent: string
}

export interface Pair {
  candidate: number
  incumbent: number
}

export interface FailedSide {
  side: keyof Pair
  problem: string
}

/** Fewer pairs than this say nothing of the spread. */
export const leastPairs = 3

/**
 * Measures the two side by side until a cap is reached, and yields each pair and each failure.
 * They take turns to go first, so that a drifting machine favours neither.
 */
export async function* pairsOf(
  sampler: Sampler,
  rule: Rule,
  pairing: Pairing,
): AsyncGenerator<Pair | FailedSide> {
  let ms = 0
  for (let pair = 1; 2 * pair <= rule.maxConfirmRuns && ms < rule.maxConfirmMs; pair++) {
    const values = new Map<keyof Pair, number>()
    for (const side of pair % 2 === 1
      ? (['incumbent', 'candidate'] as const)
      : (['candidate', 'incumbent'] as const)) {
      const sample = await sampler.take({
        key: measurementKey(pairing.key, pair, side),
        commit: pairing[side],
        isScreening: false,
      })
      ms += sample.ms
      if ('metric' in sample) values.set(side, sample.metric)
      else yield { side, problem: sample.problem }
    }
    const [candidate, incumbent] = [values.get('candidate'), values.get('incumbent')]
    if (candidate !== undefined && incumbent !== undefined) yield { candidate, incumbent }
  }
}

/** `pair` counts from 1. */
export function measurementKey(pairingKey: string, pair: number, side: keyof Pair): string {
  return `${pairingKey}-${pair}-${side}`
}

export function gainIn(pairs: Pair[], { metricDirection }: Pick<Rule, 'metricDirection'>): Estimate {
  const gains = pairs.map(({ candidate, incumbent }) => gainOf(candidate, incumbent, metricDirection))
  return estimateOf(
    gains,
    pairs.flatMap(({ candidate, incumbent }) => [candidate, incumbent]),
  )
}

export function meanOf(pairs: Pair[], side: keyof Pair): number {
  return Number(mean(pairs.map((pair) => pair[side])).toPrecision(12))
}
