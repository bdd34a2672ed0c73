// Simulated evaluators for the trials' rules. The standard deviation of the noise is 1, or its scale where the tails are heavy.
import type { Sample } from '../../src/actors/store/measurements.ts'
import type { Rule, Sampler } from '../../src/actors/work/measuring/sampler.ts'
import { measureAfresh } from '../../src/actors/work/verification/final-pairs.ts'
import { measureBaseline } from '../../src/actors/workflows/research/baseline.ts'
import { confirm, firstLook } from '../../src/actors/workflows/research/confirmation.ts'
import { findingIn, type Compared } from '../../src/machines/measuring/verification.ts'
import type { AttemptResult } from '../../src/machines/research/attempt-result.ts'
import { seededNormal } from './random.ts'

/** `tick` counts the measurements so far. */
export type Noise = (truth: number, normal: () => number, tick: number) => number

export const noises = {
  Gaussian: (truth, normal) => truth + normal(),
  // Student's t with three degrees of freedom.
  'heavy tails': (truth, normal) =>
    truth + (normal() / Math.hypot(normal(), normal(), normal())) * Math.sqrt(3),
  'drift, getting faster': (truth, normal, tick) => truth + normal() - 0.2 * tick,
  'drift, getting slower': (truth, normal, tick) => truth + normal() + 0.2 * tick,
  'whole numbers': (truth, normal) => Math.round(truth + normal()),
  'whole numbers, steps of 2σ': (truth, normal) => 2 * Math.round((truth + normal()) / 2),
} satisfies Record<string, Noise>

export const ruleWith = (changes: Partial<Rule>): Rule => ({
  metricDirection: 'minimize',
  repeats: 'auto',
  minImprovement: 0,
  maxConfirmRuns: 24,
  maxConfirmMs: 7_200_000,
  ...changes,
})

export interface Simulation {
  sampler: Sampler
  /** The commits that were measured, in order. */
  taken: string[]
  /** Tries a candidate against the best, and makes it the best if it is kept. */
  attempt: (candidate: string) => Promise<AttemptResult>
  best: () => string
  /** The final verification of a commit against the base. */
  verify: (commit: string) => Promise<Compared>
}

function sampleOf(metric: number): Sample {
  return Number.isNaN(metric) ? { problem: 'It crashed.', ms: 1 } : { metric, others: {}, ms: 1 }
}

/** `measure` gives NaN for a failure. */
export async function simulate(
  rule: Rule,
  measure: (commit: string, tick: number) => number,
): Promise<Simulation> {
  const samples = new Map<string, number>()
  const values = new Map<string, number[]>()
  const firsts = new Map<string, number>()
  const taken: string[] = []
  let hasVaried = false
  const sampler: Sampler = {
    async take({ key, commit, isFirstLook }) {
      const metric = samples.get(key) ?? measure(commit, taken.length)
      if (!samples.has(key)) {
        taken.push(commit)
        samples.set(key, metric)
        if (!Number.isNaN(metric)) {
          hasVaried ||= (firsts.get(commit) ?? metric) !== metric
          firsts.set(commit, metric)
          if (!isFirstLook) values.set(commit, [...(values.get(commit) ?? []), metric])
        }
      }
      return sampleOf(metric)
    },
    valuesOf: (commit) => values.get(commit) ?? [],
    takenSince: (commit) => taken.length - 1 - taken.lastIndexOf(commit),
    isNoisy: () => hasVaried,
    breachIn: () => null,
  }
  await measureBaseline(sampler, rule, 'base')
  let incumbent = 'base'
  async function attempt(candidate: string): Promise<AttemptResult> {
    const pairing = { key: candidate, candidate, incumbent }
    const verdict = (await firstLook(sampler, rule, pairing)) ?? (await confirm(sampler, rule, pairing))
    if (verdict.outcome === 'kept') incumbent = candidate
    return verdict
  }
  // The final runs are not among the search's values.
  const takeFinal: Sampler['take'] = async ({ commit }) => {
    const metric = measure(commit, taken.length)
    taken.push(commit)
    return sampleOf(metric)
  }
  async function verify(candidate: string): Promise<Compared> {
    const pairing = { key: 'final', candidate, incumbent: 'base' }
    const evidence = await measureAfresh({ take: takeFinal, search: sampler }, rule, pairing)
    return { ...evidence, finding: findingIn(evidence) }
  }
  return { sampler, taken, attempt, best: () => incumbent, verify }
}

/** Each candidate is the first of a run of its own, when the least is known of the noise. */
export async function rates(
  noise: Noise,
  repeats: Rule['repeats'],
  gain: number,
  candidates: number,
): Promise<{ kept: number; runs: number }> {
  const normal = seededNormal(1)
  let [kept, runs] = [0, 0]
  for (let index = 0; index < candidates; index++) {
    const truth = 1000 + 5 * normal()
    const { attempt, taken } = await simulate(ruleWith({ repeats }), (commit, tick) =>
      noise(commit === 'base' ? truth : truth - gain, normal, tick),
    )
    const before = taken.length
    kept += Number((await attempt('candidate')).outcome === 'kept')
    runs += taken.length - before
  }
  return { kept: kept / candidates, runs: runs / candidates }
}

/** Runs of 100 no-op attempts. Their measurements include the baseline's and the final verification's. */
export async function verdicts(
  noise: Noise,
  repeats: Rule['repeats'],
  count: number,
): Promise<{ kept: number; runs: number; improved: number }> {
  const normal = seededNormal(2)
  const rule = ruleWith({ repeats })
  let [kept, runs, improved] = [0, 0, 0]
  for (let index = 0; index < count; index++) {
    const truth = 1000 + 5 * normal()
    const { attempt, verify, taken, best } = await simulate(rule, (_, tick) => noise(truth, normal, tick))
    for (let number = 1; number <= 100; number++)
      kept += Number((await attempt(`c${number}`)).outcome === 'kept')
    if (best() !== 'base') improved += Number((await verify(best())).finding === 'better')
    runs += taken.length
  }
  return { kept: kept / count / 100, runs: runs / count / 100, improved: improved / count }
}
