import { gainOf } from '../../../machines/measuring/direction.ts'
import { inTurn } from '../../../machines/measuring/order.ts'
import type { Measurement, Sample } from '../../store/measurements.ts'
import type { Rule } from './sampler.ts'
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

/** One pair's measurements, in the order in which they were taken. */
export interface MeasuredPair {
  samples: { side: keyof Pair; sample: Sample }[]
  /** Undefined unless both gave a value, on one node or slot. */
  values: Pair | undefined
}

/** Gives undefined if there is no time left to measure. */
export type Take = (measurement: Measurement) => Promise<Sample | undefined>

/** Fewer pairs than this say nothing of the spread. */
export const leastPairs = 3

/** The chance in each tail of a 95% interval. */
export const eachTail = 0.025

/** Measures the two side by side, until a cap is reached. */
export async function* pairsOf(take: Take, rule: Rule, pairing: Pairing): AsyncGenerator<MeasuredPair> {
  let ms = 0
  for (let number = 1; 2 * number <= rule.maxConfirmRuns && ms < rule.maxConfirmMs; number++) {
    const pair = await measurePair(take, pairing, number)
    if (pair === undefined) return
    for (const { sample } of pair.samples) ms += sample.ms
    yield pair
  }
}

export async function measurePair(
  take: Take,
  pairing: Pairing,
  number: number,
): Promise<MeasuredPair | undefined> {
  const samples: MeasuredPair['samples'] = []
  const values: Partial<Pair> = {}
  const seedKey = `${pairing.key}-${number}`
  for (const side of inTurn(Math.max(1, number), ['incumbent', 'candidate'] as const)) {
    const key = measurementKey(pairing.key, number, side)
    const sample = await take({
      key,
      seedKey,
      commit: pairing[side],
      site: samples[0]?.sample.site,
      isFirstLook: false,
    })
    // Half a pair gives no values, but a failure in it still counts.
    if (sample === undefined) return samples.length > 0 ? { samples, values: undefined } : undefined
    samples.push({ side, sample })
    if ('metric' in sample) values[side] = sample.metric
  }
  const { candidate, incumbent } = values
  // A node can go down in the middle of a pair.
  const isSplit = new Set(samples.map(({ sample }) => sample.site)).size > 1
  return {
    samples,
    values:
      candidate === undefined || incumbent === undefined || isSplit ? undefined : { candidate, incumbent },
  }
}

export function measurementKey(pairingKey: string, pair: number, side: keyof Pair): string {
  return `${pairingKey}-${pair}-${side}`
}

export function gainIn(
  pairs: Pair[],
  { metricDirection }: Pick<Rule, 'metricDirection'>,
  step: number,
): Estimate {
  return estimateOf(
    pairs.map(({ candidate, incumbent }) => gainOf(candidate, incumbent, metricDirection)),
    step,
  )
}

export function meanOf(pairs: Pair[], side: keyof Pair): number {
  return Number(mean(pairs.map((pair) => pair[side])).toPrecision(12))
}
