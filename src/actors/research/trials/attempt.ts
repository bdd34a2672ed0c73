// Whether a candidate is better than the incumbent. docs/noise.md gives the rule and its error rates.
import { gainOf, unmeasured, type Verdict } from '../../../machines/research/verdict.ts'
import { count } from '../../../machines/amounts.ts'
import type { Sample } from '../../store/measurements.ts'
import { figure, leastGain, type Gauge, type Rule } from './gauge.ts'
import { gainIn, leastPairs, meanOf, pairsOf, type Contest, type Pair } from './pairs.ts'
import { median } from './statistics.ts'

/** The chance of a false keep that each look at the pairs may take. */
const riskPerLook = 0.003
/** A drifting machine soon makes an old value a poor guide. */
const staleAfter = 4
const recentValues = 5

type Value = Extract<Sample, { metric: number }>

/** One measurement. Null if the candidate looks better, and has yet to be confirmed. */
export async function screen(gauge: Gauge, rule: Rule, contest: Contest): Promise<Verdict | null> {
  const { key, incumbent } = contest
  if (gauge.isNoisy() && gauge.takenSince(incumbent) >= staleAfter)
    await gauge.take({ key: `${key}-reference`, commit: incumbent, isScreening: false })
  const sample = await firstSample(gauge, rule, contest)
  if ('problem' in sample) return unmeasured('failed', sample.problem)

  const reference = referenceOf(gauge, incumbent)
  const gain = gainOf(sample.metric, reference, rule.metricDirection)
  if (gain <= 0) return rejected(sample, `It is no better than ${figure(reference)}.`)
  const isWorthwhile = Number(gain.toPrecision(12)) >= leastGain(rule, reference)
  return isWorthwhile ? null : rejected(sample, `Its gain of ${figure(gain)} is under minImprovement.`)
}

export async function confirm(gauge: Gauge, rule: Rule, contest: Contest): Promise<Verdict> {
  const first = await firstSample(gauge, rule, contest)
  if ('problem' in first) return unmeasured('failed', first.problem)
  if (rule.repeats !== 1 && !gauge.isNoisy()) {
    const again = await gauge.take({
      key: `${contest.key}-again`,
      commit: contest.candidate,
      isScreening: false,
    })
    if ('problem' in again) return failedLater(again.problem)
  }
  // That second run may have been the first sign of noise.
  if (gauge.isNoisy()) return confirmByPairs(gauge, rule, contest, first)
  const reference = referenceOf(gauge, contest.incumbent)
  const gain = Number(gainOf(first.metric, reference, rule.metricDirection).toPrecision(12))
  return {
    outcome: 'kept',
    metric: first.metric,
    gain,
    otherMetrics: first.others,
    reason: `It improved on ${reference}.`,
  }
}

/** A sequential paired t-test. It leaves out the first measurement, which may have been luck. */
async function confirmByPairs(gauge: Gauge, rule: Rule, contest: Contest, first: Value): Promise<Verdict> {
  const pairs: Pair[] = []
  const sofar = (): Value => (pairs.length === 0 ? first : { ...first, metric: meanOf(pairs, 'candidate') })
  for await (const pair of pairsOf(gauge, rule, contest)) {
    if ('problem' in pair) return failedLater(pair.problem)
    pairs.push(pair)
    const { mean: gain, error, margin } = gainIn(pairs, rule)
    const lead = gain - leastGain(rule, meanOf(pairs, 'incumbent'))
    const measured = `${count(pairs.length, 'pair')} of measurements`
    if (lead <= (pairs.length < leastPairs ? 0 : error))
      return rejected(
        sofar(),
        `It looked better at ${figure(first.metric)}, but ${measured} did not bear that out.`,
      )
    if (pairs.length >= leastPairs && lead > margin(riskPerLook)) {
      const reason = `It beat ${figure(meanOf(pairs, 'incumbent'))} in ${measured}.`
      return { outcome: 'kept', metric: sofar().metric, gain, otherMetrics: first.others, reason }
    }
  }
  return rejected(
    sofar(),
    `It is inconclusive: the caps allowed ${count(pairs.length, 'pair')} of measurements, which could not tell its gain from noise.`,
  )
}

/** If it is to be the only one, it is the commit's value. */
function firstSample(gauge: Gauge, { repeats }: Rule, { key, candidate }: Contest): Promise<Sample> {
  return gauge.take({ key, commit: candidate, isScreening: repeats !== 1 })
}

function referenceOf(gauge: Gauge, incumbent: string): number {
  return median(gauge.valuesOf(incumbent).slice(-recentValues))
}

function rejected({ metric, others }: Value, reason: string): Verdict {
  return { outcome: 'rejected', metric, gain: null, otherMetrics: others, reason }
}

function failedLater(problem: string): Verdict {
  return unmeasured('failed', `It looked better, but failed when it was measured again. ${problem}`)
}
