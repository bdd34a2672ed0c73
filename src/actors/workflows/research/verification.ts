// What a run as a whole has shown.
import type { Comparison } from '../../../machines/research/comparison.ts'
import { eachTail, gainInterval } from '../../work/measuring/comparison.ts'
import { leastPairs, pairsOf, type Pair } from '../../work/measuring/pairs.ts'
import type { Rule, Sampler } from '../../work/measuring/sampler.ts'
import { estimateOf } from '../../work/measuring/statistics.ts'

/** Takes all the pairs that the caps allow, whatever they show, so that the interval is an honest one. */
export async function compareAfresh(
  sampler: Sampler,
  rule: Rule,
  baseline: string,
  bestCommit: string,
): Promise<Comparison> {
  const pairs: Pair[] = []
  // Keyed by the commit: an extension that keeps nothing gives the same best no second chance.
  const pairing = { key: `verdict-${bestCommit.slice(0, 12)}`, candidate: bestCommit, incumbent: baseline }
  for await (const pair of pairsOf(sampler, rule, pairing)) if (!('problem' in pair)) pairs.push(pair)
  const interval = gainInterval(pairs, rule)
  if (interval === null) return { bestCommit, pairs: pairs.length, estimate: null }
  const { incumbent, candidate, ...gain } = interval
  return { bestCommit, pairs: pairs.length, estimate: { baseline: incumbent, best: candidate, ...gain } }
}

export function showsGain({ estimate }: Comparison): boolean {
  return estimate !== null && estimate.low > 0
}

/** The value that a commit is confirmed to reach: under noise, the worse end of its interval. */
export function assuredValue(
  sampler: Pick<Sampler, 'valuesOf' | 'isNoisy'>,
  { metricDirection }: Rule,
  commit: string,
): number | null {
  const values = sampler.valuesOf(commit)
  if (!sampler.isNoisy()) return values[0] ?? null
  if (values.length < leastPairs) return null
  const { mean, margin } = estimateOf(values)
  return mean + (metricDirection === 'minimize' ? 1 : -1) * margin(eachTail)
}
