// Whether a candidate is better than the incumbent. docs/internals/noise.md gives the rule and its error rates.
import { counted, figure } from '../../../machines/base/amounts.ts'
import { msg, type Message } from '../../../machines/base/message.ts'
import { gainOf } from '../../../machines/measuring/direction.ts'
import { unmeasured, type AttemptResult } from '../../../machines/research/attempt-result.ts'
import type { Sample } from '../../store/measurements.ts'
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
import { estimateOf, median, stepOf } from '../../work/measuring/statistics.ts'

/** The chance of a false keep that each look at the pairs may take. */
const riskPerLook = 0.003
/** A drifting machine soon makes an old value a poor guide. */
const staleAfter = 4
const recentValues = 5

type Value = Extract<Sample, { metric: number }>

/** One measurement. Null if the candidate looks better, and has yet to be confirmed. */
export async function screen(sampler: Sampler, rule: Rule, pairing: Pairing): Promise<AttemptResult | null> {
  const { key, incumbent } = pairing
  if (sampler.isNoisy() && sampler.takenSince(incumbent) >= staleAfter)
    await sampler.take({ key: `${key}-reference`, commit: incumbent, isScreening: false })
  const sample = await firstSample(sampler, rule, pairing)
  if ('problem' in sample) return unmeasured('failed', sample.problem)

  const reference = referenceOf(sampler, incumbent)
  const gain = gainOf(sample.metric, reference, rule.metricDirection)
  if (gain <= 0) return rejected(sample, msg`It is no better than ${figure(reference)}.`)
  const isWorthwhile = Number(gain.toPrecision(12)) >= leastGain(rule, reference)
  return isWorthwhile ? null : rejected(sample, msg`Its gain of ${figure(gain)} is under minImprovement.`)
}

export async function confirm(sampler: Sampler, rule: Rule, pairing: Pairing): Promise<AttemptResult> {
  const first = await firstSample(sampler, rule, pairing)
  if ('problem' in first) return unmeasured('failed', first.problem)
  if (rule.repeats !== 1 && !sampler.isNoisy()) {
    const { key, candidate, incumbent } = pairing
    const again = await sampler.take({ key: `${key}-again`, commit: candidate, isScreening: false })
    if ('problem' in again) return failedLater(again.problem)
    // The gain may be a change in the surroundings, from which the incumbent would gain as much.
    if (!sampler.isNoisy())
      await sampler.take({ key: `${key}-incumbent`, commit: incumbent, isScreening: false })
  }
  // Those runs may have been the first sign of noise.
  if (sampler.isNoisy()) return confirmByPairs(sampler, rule, pairing, first)
  const reference = referenceOf(sampler, pairing.incumbent)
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
  first: Value,
): Promise<AttemptResult> {
  const pairs: Pair[] = []
  const sofar = (): Value => (pairs.length === 0 ? first : { ...first, metric: meanOf(pairs, 'candidate') })
  for await (const { samples, values } of pairsOf(sampler.take, rule, pairing)) {
    for (const { side, sample } of samples)
      if (side === 'candidate' && 'problem' in sample) return failedLater(sample.problem)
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
    if (pairs.length >= leastPairs && lead > margin(riskPerLook)) {
      const reason = msg`It beat ${figure(meanOf(pairs, 'incumbent'))} in ${measured}.`
      return { outcome: 'kept', metric: sofar().metric, gain, otherMetrics: first.others, reason }
    }
  }
  return rejected(
    sofar(),
    msg`It is inconclusive: the caps allowed ${counted(pairs.length, 'pair')} of measurements, which could not tell its gain from noise.`,
  )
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
  const { mean, margin } = estimateOf(values, stepOf(values))
  return mean + (metricDirection === 'minimize' ? 1 : -1) * margin(eachTail)
}

/** If it is to be the only one, it is the commit's value. */
function firstSample(sampler: Sampler, { repeats }: Rule, { key, candidate }: Pairing): Promise<Sample> {
  return sampler.take({ key, commit: candidate, isScreening: repeats !== 1 })
}

function referenceOf(sampler: Sampler, incumbent: string): number {
  return median(sampler.valuesOf(incumbent).slice(-recentValues))
}

function rejected({ metric, others }: Value, reason: Message): AttemptResult {
  return { outcome: 'rejected', metric, gain: null, otherMetrics: others, reason }
}

function failedLater(problem: Message): AttemptResult {
  return unmeasured('failed', msg`It looked better, but failed when it was measured again. ${problem}`)
}
