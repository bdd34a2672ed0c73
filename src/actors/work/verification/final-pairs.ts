// Which measurements a final verification takes. bench/noise runs these rules on simulated evaluators.
import { gainOf } from '../../../machines/measuring/direction.ts'
import { breachOf, type Bound } from '../../../machines/measuring/limits.ts'
import {
  failuresOf,
  findingIn,
  type Evidence,
  type FinalRun,
} from '../../../machines/measuring/verification.ts'
import type { Limited, Sample } from '../../store/measurements.ts'
import { boundsFrom, limitedValuesOf, meanLimited } from '../measuring/limited-values.ts'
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
import { isSettled, shareOfLastLook, shareOfLook } from './sequential-test.ts'

export interface FinalSampler {
  take: Take
  /** Empties the side's caches first. Undefined if the run has no caches. */
  takeCold?: Take
  /** It tells only whether the metric is noisy, and in which steps it moves. */
  search: Pick<Sampler, 'isNoisy' | 'valuesOf'> & {
    /** For a command whose own values have not varied yet. */
    knownStep?: number
  }
}

export type FinalRule = Rule & {
  /** What the limits refer to. By default, the base's final runs. */
  limitsBase?: Limited
}

/** An evaluator that repeats itself this often on both sides is taken to be deterministic. */
const steadyPairs = 4

export async function measureAfresh(
  sampler: FinalSampler,
  rule: FinalRule,
  pairing: Pairing,
): Promise<Evidence> {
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

async function takePairs(
  take: Take,
  search: FinalSampler['search'],
  rule: FinalRule,
  pairing: Pairing,
  firstRuns: FinalRun[],
): Promise<Evidence> {
  const measured: MeasuredPair[] = []
  const evidenceWith = (share: (pairs: number) => number): Evidence =>
    evidenceIn(measured, firstRuns, { search, rule, pairing, share })
  const firstLook = Math.max(leastPairs, rule.repeats === 'auto' ? 0 : rule.repeats)

  for await (const pair of pairsOf(take, rule, pairing)) {
    const number = measured.push(pair)
    if (2 * (number + 1) > rule.maxConfirmRuns) break
    const evidence = evidenceWith(shareOfLook)
    const { pairs, noisy } = evidence
    if (number >= steadyPairs && pairs === 0) break
    // How often each side fails is known only from all the runs.
    if (failuresOf(evidence, 'base').length + failuresOf(evidence, 'result').length > 0) continue
    const isTied = measured.every(({ values }) => values?.candidate === values?.incumbent)
    if (pairs >= Math.max(steadyPairs, firstLook) && (!noisy || isTied)) break
    if (noisy && pairs >= firstLook && isSettled(evidence)) return evidence
  }
  return evidenceWith(shareOfLastLook)
}

interface Look {
  search: FinalSampler['search']
  rule: FinalRule
  pairing: Pairing
  /** This look's share of the chance of error. */
  share: (pairs: number) => number
}

function evidenceIn(measured: MeasuredPair[], firstRuns: FinalRun[], look: Look): Evidence {
  const { search, rule, pairing } = look
  const runs = [...firstRuns, ...measured.flatMap((pair, index) => runsOf(pair, index + 1))]
  const pairs = measured.flatMap(({ values }) => values ?? [])
  const valuesOf = (side: keyof Pair): number[] => pairs.map((pair) => pair[side])
  const noisy = search.isNoisy() || hasVaried(valuesOf('incumbent')) || hasVaried(valuesOf('candidate'))

  const allValuesOf = (side: keyof Pair): number[] => [...search.valuesOf(pairing[side]), ...valuesOf(side)]
  // If the time allowed only one pair, it must at least agree with the search.
  const hasRepeated = (side: keyof Pair): boolean =>
    pairs.length > 1 || (pairs.length === 1 && allValuesOf(side).length > 1 && !hasVaried(allValuesOf(side)))
  const isExact = !noisy && hasRepeated('incumbent') && hasRepeated('candidate')
  const breach = breachAmong(measured, rule)
  const evidence = { gateFailure: null, breach, runs, pairs: pairs.length, noisy, isCold: false }
  if (!isExact && pairs.length < leastPairs)
    return { ...evidence, estimate: null, pValue: null, leastGain: 0 }

  const [base, result] = [meanOf(pairs, 'incumbent'), meanOf(pairs, 'candidate')]
  const test = isExact
    ? undefined
    : gainIn(
        pairs,
        rule,
        stepOf(allValuesOf('incumbent'), allValuesOf('candidate')) || (search.knownStep ?? 0),
      )
  const gain = Number((test?.mean ?? gainOf(result, base, rule.metricDirection)).toPrecision(12))
  const share = look.share(pairs.length)
  const margin = test?.margin(eachTail * share) ?? 0
  return {
    ...evidence,
    estimate: { base, result, gain, low: gain - margin, high: gain + margin },
    pValue: test === undefined ? null : Math.min(1, test.pValue() / share),
    leastGain: leastGain(rule, base),
  }
}

function breachAmong(measured: MeasuredPair[], rule: FinalRule): Evidence['breach'] {
  if (rule.limits === undefined) return null
  const samplesOf = (wanted: keyof Pair): Sample[] =>
    measured.flatMap(({ samples }) => samples.flatMap(({ side, sample }) => (side === wanted ? sample : [])))
  const boundsAt = ({ site }: Sample): Bound[] =>
    boundsFrom(
      rule,
      rule.limitsBase ?? meanLimited(samplesOf('incumbent').filter((base) => base.site === site)),
    )
  return (
    samplesOf('candidate')
      .map((sample) => breachOf(boundsAt(sample), limitedValuesOf(sample)))
      .find(Boolean) ?? null
  )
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
    site: sample.site,
    problem: 'problem' in sample ? sample.problem : null,
  }))
}
