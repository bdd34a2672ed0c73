// Whether a candidate is better than the incumbent. docs/internals/noise.md gives the rule and its error rates.
import { counted, figure } from '../../../machines/base/amounts.ts'
import { msg, type Message } from '../../../machines/base/message.ts'
import { gainOf } from '../../../machines/measuring/direction.ts'
import { unmeasured, type AttemptResult } from '../../../machines/research/attempt-result.ts'
import type { Sample, Valued } from '../../store/measurements.ts'
import {
  eachTail,
  gainIn,
  leastPairs,
  meanOf,
  pairsOf,
  type Pair,
  type Pairing,
} from '../../work/measuring/pairs.ts'
import { leastGain, type Rule, type Sampler } from '../../work/measuring/sampler.ts'
import { criticalT, estimateOf, median, pooledNoise, stepOf } from '../../work/measuring/statistics.ts'

/** The chance of a false keep that each look at the pairs may take. */
const riskPerLook = 0.003
/** The same for a gain that is taken as plain, before there are enough pairs for a test. */
const riskOfPlainGain = 0.0005
/** A drifting machine soon makes an old value a poor guide. */
const staleAfter = 4
const recentValues = 5

/** One measurement. Null if the candidate looks better, and has yet to be confirmed. */
export async function firstLook(
  sampler: Sampler,
  rule: Rule,
  pairing: Pairing,
): Promise<AttemptResult | null> {
  const { key, incumbent } = pairing
  // One that a person kept may never have been measured.
  const isUnmeasured = (): boolean => sampler.valuesOf(incumbent).length === 0
  const isPaired = sampler.isSeeded === true && sampler.isNoisy()
  const isStale = sampler.isNoisy() && sampler.takenSince(incumbent) >= staleAfter
  if (isUnmeasured() || (isStale && !isPaired && !sampler.hasSites)) {
    const taken = await sampler.take({ key: `${key}-reference`, commit: incumbent, isFirstLook: false })
    if ('problem' in taken && isUnmeasured())
      return unmeasured('rejected', msg`The best could not be measured. ${taken.problem}`)
  }
  const sample = await firstSample(sampler, rule, pairing)
  if ('problem' in sample) return unmeasured('failed', sample.problem)
  const breach = sampler.breachIn(sample)
  if (breach !== null) return rejected(sample, breach)

  // Values from other seeds, or from another node, could hide a real gain or fake one.
  const { site } = sample
  const needsOwn = isPaired || (sampler.hasSites && isStale) || lacksReference(sampler, incumbent, site)
  const paired = needsOwn
    ? await sampler.take({ key: `${key}-paired`, seedKey: key, commit: incumbent, site, isFirstLook: false })
    : undefined
  // Its node has gone down, so only pairs can tell.
  if (lacksReference(sampler, incumbent, site) || (isPaired && paired?.site !== site)) return null
  const reference =
    isPaired && paired && 'metric' in paired ? paired.metric : referenceOf(sampler, incumbent, site)
  const gain = gainOf(sample.metric, reference, rule.metricDirection)
  if (gain <= 0) return rejected(sample, msg`It is no better than ${figure(reference)}.`)
  const isWorthwhile = Number(gain.toPrecision(12)) >= leastGain(rule, reference)
  return isWorthwhile ? null : rejected(sample, msg`Its gain of ${figure(gain)} is under minImprovement.`)
}

/** With `target`, a value that reaches it is measured often enough to give an interval. */
export async function confirm(
  sampler: Sampler,
  rule: Rule,
  pairing: Pairing,
  target: number | null = null,
): Promise<AttemptResult> {
  const first = await firstSample(sampler, rule, pairing)
  if ('problem' in first) return unmeasured('failed', first.problem)
  if (rule.repeats !== 1 && !sampler.isNoisy()) {
    const { key, candidate, incumbent } = pairing
    const again = await sampler.take({ key: `${key}-again`, commit: candidate, isFirstLook: false })
    if ('problem' in again) return failedLater(again.problem)
    const breach = sampler.breachIn(again)
    if (breach !== null) return rejected(again, breach)
    // The gain may be a change in the surroundings, from which the incumbent would gain as much.
    if (!sampler.isNoisy())
      await sampler.take({ key: `${key}-incumbent`, commit: incumbent, site: again.site, isFirstLook: false })
  }
  // Those runs may have been the first sign of noise.
  if (sampler.isNoisy() || lacksReference(sampler, pairing.incumbent, first.site))
    return confirmByPairs(sampler, rule, pairing, first, target)
  const reference = referenceOf(sampler, pairing.incumbent, first.site)
  const gain = Number(gainOf(first.metric, reference, rule.metricDirection).toPrecision(12))
  return {
    outcome: 'kept',
    metric: first.metric,
    gain,
    otherMetrics: first.others,
    reason: msg`It improved on ${reference}.`,
  }
}

/** A sequential paired t-test. It leaves out the first measurement, which may have been luck. */
async function confirmByPairs(
  sampler: Sampler,
  rule: Rule,
  pairing: Pairing,
  first: Valued,
  target: number | null,
): Promise<AttemptResult> {
  const pairs: Pair[] = []
  const sofar = (): Valued => (pairs.length === 0 ? first : { ...first, metric: meanOf(pairs, 'candidate') })
  for await (const { samples, values } of pairsOf(sampler.take, rule, pairing)) {
    for (const { sample } of samples.filter(({ side }) => side === 'candidate')) {
      if ('problem' in sample) return failedLater(sample.problem)
      const breach = sampler.breachIn(sample)
      if (breach !== null) return rejected(sample, breach)
    }
    if (values === undefined) continue
    pairs.push(values)
    const step = stepOf(sampler.valuesOf(pairing.incumbent), sampler.valuesOf(pairing.candidate))
    const { mean: gain, error, margin } = gainIn(pairs, rule, step)
    const lead = gain - leastGain(rule, meanOf(pairs, 'incumbent'))
    const measured = msg`${counted(pairs.length, 'pair')} of measurements`
    if (lead <= (pairs.length < leastPairs ? 0 : error))
      return rejected(
        sofar(),
        msg`It looked better at ${figure(first.metric)}, but ${measured} did not bear that out.`,
      )
    const mayMeetTarget = target !== null && gainOf(sofar().metric, target, rule.metricDirection) >= 0
    const isShown =
      pairs.length >= leastPairs
        ? lead > margin(riskPerLook)
        : !mayMeetTarget && !sampler.hasSites && isPlainGain(sampler, rule, pairing, first.metric)
    if (isShown) {
      const reason = msg`It beat ${figure(meanOf(pairs, 'incumbent'))} in ${measured}.`
      return { outcome: 'kept', metric: sofar().metric, gain, otherMetrics: first.others, reason }
    }
  }
  return rejected(
    sofar(),
    msg`It is inconclusive: the caps allowed ${counted(pairs.length, 'pair')} of measurements, which could not tell its gain from noise.`,
  )
}

/** The candidate's worst value beats the incumbent's best by many times their noise. */
function isPlainGain(
  sampler: Sampler,
  rule: Rule,
  { candidate, incumbent }: Pairing,
  first: number,
): boolean {
  const [own, theirs] = [
    [first, ...sampler.valuesOf(candidate)],
    sampler.valuesOf(incumbent).slice(-recentValues),
  ]
  const gap = Math.min(
    ...own.flatMap((value) => theirs.map((over) => gainOf(value, over, rule.metricDirection))),
  )
  const { deviation, degrees } = pooledNoise([own, theirs])
  // The values of a coarse metric can agree by chance, and then say nothing of the noise.
  if (deviation === 0) return false
  const noise = Math.max(deviation, stepOf(own, theirs) / 2)
  return gap - leastGain(rule, median(theirs)) > noise * criticalT(riskOfPlainGain, degrees)
}

/** About the least gain that the caps let a confirmation tell from noise of this deviation. */
export function leastVisibleGain(rule: Rule, deviation: number, evaluationMs: number): number {
  const allowed = Math.min(
    Math.floor(rule.maxConfirmRuns / 2),
    Math.ceil(rule.maxConfirmMs / (2 * evaluationMs)),
  )
  const pairs = Math.max(leastPairs, allowed)
  return criticalT(riskPerLook, pairs - 1) * deviation * Math.sqrt(2 / pairs)
}

/** The value that a commit is confirmed to reach: under noise, the worse end of its interval. With `site`, on that one. */
export function assuredValue(
  sampler: Pick<Sampler, 'valuesOf' | 'isNoisy'>,
  { metricDirection }: Rule,
  commit: string,
  site?: string,
): number | null {
  const values = sampler.valuesOf(commit, site)
  if (!sampler.isNoisy()) return values[0] ?? null
  if (values.length < leastPairs) return null
  const { mean, margin } = estimateOf(values, stepOf(values))
  return mean + (metricDirection === 'minimize' ? 1 : -1) * margin(eachTail)
}

/** If it is to be the only one, it is the commit's value. */
function firstSample(sampler: Sampler, { repeats }: Rule, { key, candidate }: Pairing): Promise<Sample> {
  return sampler.take({ key, commit: candidate, isFirstLook: repeats !== 1 })
}

function referenceOf(sampler: Sampler, incumbent: string, site?: string): number {
  return median(sampler.valuesOf(incumbent, site).slice(-recentValues))
}

function lacksReference(sampler: Sampler, incumbent: string, site: string | undefined): boolean {
  return site !== undefined && sampler.valuesOf(incumbent, site).length === 0
}

function rejected({ metric, others }: Valued, reason: Message): AttemptResult {
  return { outcome: 'rejected', metric, gain: null, otherMetrics: others, reason }
}

function failedLater(problem: Message): AttemptResult {
  return unmeasured('failed', msg`It looked better, but failed when it was measured again. ${problem}`)
}
