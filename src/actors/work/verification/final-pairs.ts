// Which measurements a final verification takes. bench/noise runs these rules on simulated evaluators.
import { gainOf } from '../../../machines/measuring/direction.ts'
import {
  failuresOf,
  findingIn,
  type Evidence,
  type FinalRun,
} from '../../../machines/measuring/verification.ts'
import {
  eachTail,
  gainIn,
  leastPairs,
  meanOf,
  measurePair,
  pairsOf,
  type MeasuredPair,
  type Pair,
  type Pairing,
  type Take,
} from '../measuring/pairs.ts'
import { leastGain, type Rule, type Sampler } from '../measuring/sampler.ts'
import { hasVaried, stepOf } from '../measuring/statistics.ts'

export interface FinalSampler {
  take: Take
  /** Empties the side's caches first. Undefined if the run has no caches. */
  takeCold?: Take
  /** It tells only whether the metric is noisy, and in which steps it moves. */
  search: Pick<Sampler, 'isNoisy' | 'valuesOf'>
}

/** An evaluator that repeats itself this often on both sides is taken to be deterministic. */
const steadyPairs = 4

export async function measureAfresh(sampler: FinalSampler, rule: Rule, pairing: Pairing): Promise<Evidence> {
  const { take, takeCold, search } = sampler
  const first = takeCold && (await measurePair(takeCold, pairing, 0))
  const warm = await takePairs(take, search, rule, pairing, first ? runsOf(first, 0) : [])
  if (takeCold === undefined || !mayComeFromCaches(warm, rule)) return warm
  const cold = await takePairs(takeCold, search, rule, coldPairing(pairing), [])
  return { ...cold, isCold: true }
}

export function coldPairing(pairing: Pairing): Pairing {
  return { ...pairing, key: `${pairing.key}-cold` }
}

/** The number of pairs never depends on the gain that they show, so that the interval is an honest one. */
async function takePairs(
  take: Take,
  search: FinalSampler['search'],
  rule: Rule,
  pairing: Pairing,
  firstRuns: FinalRun[],
): Promise<Evidence> {
  const [runs, pairs]: [FinalRun[], Pair[]] = [[...firstRuns], []]
  const valuesOf = (side: keyof Pair): number[] => pairs.map((pair) => pair[side])
  const isSteady = (): boolean =>
    !search.isNoisy() && !hasVaried(valuesOf('incumbent')) && !hasVaried(valuesOf('candidate'))

  let number = 0
  for await (const pair of pairsOf(take, rule, pairing)) {
    runs.push(...runsOf(pair, ++number))
    if (pair.values !== undefined) pairs.push(pair.values)
    const hasFailures = failuresOf({ runs }, 'base').length + failuresOf({ runs }, 'result').length > 0
    if (number >= steadyPairs && (pairs.length === 0 || (isSteady() && !hasFailures))) break
  }

  const allValuesOf = (side: keyof Pair): number[] => [...search.valuesOf(pairing[side]), ...valuesOf(side)]
  // If the time allowed only one pair, it must at least agree with the search.
  const hasRepeated = (side: keyof Pair): boolean =>
    pairs.length > 1 || (pairs.length === 1 && allValuesOf(side).length > 1 && !hasVaried(allValuesOf(side)))
  const isExact = isSteady() && hasRepeated('incumbent') && hasRepeated('candidate')
  const evidence = { gateFailure: null, runs, pairs: pairs.length, noisy: !isSteady(), isCold: false }
  if (!isExact && pairs.length < leastPairs)
    return { ...evidence, estimate: null, pValue: null, leastGain: 0 }

  const [base, result] = [meanOf(pairs, 'incumbent'), meanOf(pairs, 'candidate')]
  const test = isExact
    ? undefined
    : gainIn(pairs, rule, stepOf(allValuesOf('incumbent'), allValuesOf('candidate')))
  const gain = Number((test?.mean ?? gainOf(result, base, rule.metricDirection)).toPrecision(12))
  const margin = test?.margin(eachTail) ?? 0
  return {
    ...evidence,
    estimate: { base, result, gain, low: gain - margin, high: gain + margin },
    pValue: test?.pValue() ?? null,
    leastGain: leastGain(rule, base),
  }
}

/**
 * A result that stores its answer in a cache is worse in its first run than in any other. That tells nothing if the
 * base's first run lost as much as the whole gain, for then the metric includes the build.
 */
function mayComeFromCaches(warm: Evidence, { metricDirection }: Rule): boolean {
  if (warm.estimate === null || findingIn(warm) !== 'better') return false
  const { base, result, gain } = warm.estimate
  const valuesOf = (side: FinalRun['side']): (number | null)[] =>
    warm.runs.filter((run) => run.side === side).map(({ value }) => value)
  const [[firstOfBase], [first, ...later]] = [valuesOf('base'), valuesOf('result')]
  if (typeof first !== 'number') return true
  const lostBy = (value: number, usual: number): number => gainOf(usual, value, metricDirection)
  const isWorst = later.every((value) => value === null || lostBy(first, value) > 0)
  return isWorst && lostBy(first, result) > gain / 10 && lostBy(firstOfBase ?? base, base) < gain
}

function runsOf({ samples }: MeasuredPair, pair: number): FinalRun[] {
  return samples.map(({ side, sample }) => ({
    pair,
    side: side === 'incumbent' ? 'base' : 'result',
    value: 'metric' in sample ? sample.metric : null,
    problem: 'problem' in sample ? sample.problem : null,
  }))
}
