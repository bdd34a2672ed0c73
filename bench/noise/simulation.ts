// Simulated evaluators for the trials' rules. The standard deviation of the noise is 1, or its scale where the tails are heavy.
import type { Rule, Sampler } from '../../src/actors/work/measuring/sampler.ts'
import { measureBaseline } from '../../src/actors/workflows/research/baseline.ts'
import { confirm, screen } from '../../src/actors/workflows/research/confirmation.ts'
import { compareAfresh, showsGain } from '../../src/actors/workflows/research/verification.ts'
import type { AttemptResult } from '../../src/machines/research/attempt-result.ts'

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

function seededNormal(seed: number): () => number {
  let state = seed
  const uniform = (): number => {
    state = (state + 0x9e3779b9) | 0
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    const more = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return (((more ^ (more >>> 15)) >>> 0) + 0.5) / 2 ** 32
  }
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())
}

export interface Simulation {
  sampler: Sampler
  /** The commits that were measured, in order. */
  taken: string[]
  /** Tries a candidate against the best, and makes it the best if it is kept. */
  attempt: (candidate: string) => Promise<AttemptResult>
  best: () => string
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
    async take({ key, commit, isScreening }) {
      const metric = samples.get(key) ?? measure(commit, taken.length)
      if (!samples.has(key)) {
        taken.push(commit)
        samples.set(key, metric)
        if (!Number.isNaN(metric)) {
          hasVaried ||= (firsts.get(commit) ?? metric) !== metric
          firsts.set(commit, metric)
          if (!isScreening) values.set(commit, [...(values.get(commit) ?? []), metric])
        }
      }
      return Number.isNaN(metric) ? { problem: 'It crashed.', ms: 1 } : { metric, others: {}, ms: 1 }
    },
    valuesOf: (commit) => values.get(commit) ?? [],
    takenSince: (commit) => taken.length - 1 - taken.lastIndexOf(commit),
    isNoisy: () => hasVaried,
  }
  await measureBaseline(sampler, rule, 'base')
  let incumbent = 'base'
  async function attempt(candidate: string): Promise<AttemptResult> {
    const pairing = { key: candidate, candidate, incumbent }
    const verdict = (await screen(sampler, rule, pairing)) ?? (await confirm(sampler, rule, pairing))
    if (verdict.outcome === 'kept') incumbent = candidate
    return verdict
  }
  return { sampler, taken, attempt, best: () => incumbent }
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

/** Runs of 100 no-op attempts. Their measurements include the baseline's and the final comparison's. */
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
    const { attempt, sampler, taken, best } = await simulate(rule, (_, tick) => noise(truth, normal, tick))
    for (let number = 1; number <= 100; number++)
      kept += Number((await attempt(`c${number}`)).outcome === 'kept')
    if (best() !== 'base')
      improved += Number(!sampler.isNoisy() || showsGain(await compareAfresh(sampler, rule, 'base', best())))
    runs += taken.length
  }
  return { kept: kept / count / 100, runs: runs / count / 100, improved: improved / count }
}
