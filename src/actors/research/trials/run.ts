// What a run as a whole has shown.
import type { Comparison } from '../../../machines/research/verdict.ts'
import type { Gauge, Rule } from './gauge.ts'
import { gainIn, leastPairs, meanOf, pairsOf, type Pair } from './pairs.ts'
import { estimateOf } from './statistics.ts'

const eachTail = 0.025

/** Takes all the pairs that the caps allow, whatever they show, so that the interval is an honest one. */
export async function compareAfresh(
  gauge: Gauge,
  rule: Rule,
  baseline: string,
  bestCommit: string,
): Promise<Comparison> {
  const pairs: Pair[] = []
  // Keyed by the commit: an extension that keeps nothing gives the same best no second chance.
  const contest = { key: `verdict-${bestCommit.slice(0, 12)}`, candidate: bestCommit, incumbent: baseline }
  for await (const pair of pairsOf(gauge, rule, contest)) if (!('problem' in pair)) pairs.push(pair)
  if (pairs.length < leastPairs) return { bestCommit, pairs: pairs.length, estimate: null }
  const { mean: gain, margin } = gainIn(pairs, rule)
  const means = { baseline: meanOf(pairs, 'incumbent'), best: meanOf(pairs, 'candidate') }
  return {
    bestCommit,
    pairs: pairs.length,
    estimate: { ...means, gain, low: gain - margin(eachTail), high: gain + margin(eachTail) },
  }
}

export function showsGain({ estimate }: Comparison): boolean {
  return estimate !== null && estimate.low > 0
}

/** The value that a commit is confirmed to reach: under noise, the worse end of its interval. */
export function assuredValue(
  gauge: Pick<Gauge, 'valuesOf' | 'isNoisy'>,
  { metricDirection }: Rule,
  commit: string,
): number | null {
  const values = gauge.valuesOf(commit)
  if (!gauge.isNoisy()) return values[0] ?? null
  if (values.length < leastPairs) return null
  const { mean, margin } = estimateOf(values)
  return mean + (metricDirection === 'minimize' ? 1 : -1) * margin(eachTail)
}
