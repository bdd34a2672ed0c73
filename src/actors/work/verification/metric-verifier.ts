import { figure } from '../../../machines/base/amounts.ts'
import { messageSchema, msg, type Message } from '../../../machines/base/message.ts'
import { findingIn, type Verification } from '../../../machines/measuring/verification.ts'
import { TroupeError } from '../../base/errors.ts'
import { shortened } from '../../base/text.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Sample } from '../../store/measurements.ts'
import type { Store } from '../../store/store.ts'
import type { Use } from '../../workspace/worktrees.ts'
import type { Evaluator } from '../measuring/evaluator.ts'
import { Measurer, type MeasuringUse } from '../measuring/measurer.ts'
import { measurementKey, type Pair, type Pairing, type Take } from '../measuring/pairs.ts'
import type { MeasuredSpec } from '../measuring/spec.ts'
import { coldPairing, measureAfresh } from './final-pairs.ts'
import type { FreshCheckouts } from './fresh-checkouts.ts'

const gateRecordSchema = messageSchema.nullable()

/** Keyed by the commit: an extension that keeps nothing gives the same result no second chance. */
function finalPairing(base: string, result: string): Pairing {
  return { key: `final-${result.slice(0, 12)}`, incumbent: base, candidate: result }
}

/** The final pairs on record in which both sides gave a value. */
export function pairsSoFar(
  { measurements }: Store,
  runId: string,
  base: string,
  result: string,
  isCold = false,
): Pair[] {
  const warm = finalPairing(base, result)
  const { key } = isCold ? coldPairing(warm) : warm
  const pairs: Pair[] = []
  for (let number = 1; ; number++) {
    const incumbent = measurements.get(runId, measurementKey(key, number, 'incumbent'))
    const candidate = measurements.get(runId, measurementKey(key, number, 'candidate'))
    if (incumbent === undefined || candidate === undefined) return pairs
    if ('metric' in incumbent && 'metric' in candidate)
      pairs.push({ incumbent: incumbent.metric, candidate: candidate.metric })
  }
}

/** The final verification of a run that has an evaluator. Each step is recorded, so a repeat replays it. */
export class MetricVerifier {
  readonly #run: RunScope
  readonly #spec: MeasuredSpec
  readonly #checkouts: FreshCheckouts
  readonly #measurer: Measurer

  constructor(run: RunScope, spec: MeasuredSpec, evaluator: Evaluator, checkouts: FreshCheckouts) {
    this.#run = run
    this.#spec = spec
    this.#checkouts = checkouts
    this.#measurer = new Measurer(run, spec, evaluator.runningIn(checkouts))
  }

  /** `baseHasPassed` says that the base passed the gates earlier. Otherwise they may test what only the result does. */
  async verify(result: string, use: Use, baseHasPassed = false): Promise<Verification> {
    await this.#checkouts.clear()
    const gateFailure = await this.#gate(result, use, baseHasPassed)
    if (gateFailure !== null)
      return { ...(await this.fromRecords(result, use)), gateFailure, finding: 'gateFailed' }
    return this.#conclude(result, use, (caches) => this.#taker({ ...use, ...caches }))
  }

  /** What the measurements so far show. It takes no more. */
  fromRecords(result: string, use: Use): Promise<Verification> {
    const { runId, store } = this.#run
    return this.#conclude(
      result,
      use,
      () =>
        ({ key }) =>
          Promise.resolve(store.measurements.get(runId, key)),
    )
  }

  /** Gates a commit and measures it up to `runs` times. Gives its first failure, or else its last value. */
  async tryOut(commit: string, runs: number, use: Use): Promise<Sample> {
    const gateFailure = await this.#gate(commit, use)
    const { take } = this.#measurer.sampler({ ...use, isCold: true })
    const measure = (number: number): Promise<Sample> =>
      take({ key: `try-${commit.slice(0, 12)}-${number}`, commit, isScreening: false, isFinal: true })
    let sample = gateFailure === null ? await measure(1) : { problem: gateFailure, ms: 0 }
    for (let number = 2; number <= runs && 'metric' in sample; number++) sample = await measure(number)
    await this.#checkouts.remove(commit)
    return sample
  }

  async #conclude(
    result: string,
    use: Use,
    takerWith: (caches: Pick<MeasuringUse, 'isCold' | 'warmsUp'>) => Take,
  ): Promise<Verification> {
    const { base, caches } = this.#spec.workspace
    const sampler = {
      take: takerWith({ warmsUp: true }),
      takeCold: caches.length === 0 ? undefined : takerWith({ isCold: true }),
      search: this.#measurer.sampler(use),
    }
    const rule = this.#measurer.evaluator.registration
    const evidence = await measureAfresh(sampler, rule, finalPairing(base, result))
    return { ...evidence, finding: findingIn(evidence) }
  }

  #taker(use: MeasuringUse): Take {
    const { take } = this.#measurer.sampler(use)
    const { runId, store, log } = this.#run
    return async (measurement) => {
      const recorded = store.measurements.get(runId, measurement.key)
      if (recorded !== undefined) return recorded
      const sample = await take({ ...measurement, isFinal: true })
      const side = measurement.key.endsWith('incumbent') ? msg`base` : msg`result`
      log(
        'metric' in sample
          ? msg`A final run of the ${side} gave ${figure(sample.metric)}.`
          : msg`A final run of the ${side} failed. ${shortened(sample.problem, 200)}`,
      )
      return sample
    }
  }

  async #gate(commit: string, use: Use, baseHasPassed = false): Promise<Message | null> {
    if (this.#measurer.evaluator.registration.gates.length === 0) return null
    const { runId, store } = this.#run
    const key = { runId, actor: use.actor, step: `gate-final-${commit.slice(0, 12)}` }
    const recorded = store.effects.recall(key, gateRecordSchema)
    if (recorded !== undefined) return recorded.result
    const failure = (await this.#measurer.gate(commit, key.step, use)) ?? null
    if (failure !== null && baseHasPassed) await this.#requireWorkingGates(use)
    store.effects.record(key, gateRecordSchema, failure)
    return failure
  }

  /** A gate that now fails on the base too, as with a service down, is not the result's fault. */
  async #requireWorkingGates(use: Use): Promise<void> {
    const failure = await this.#measurer.gate(this.#spec.workspace.base, 'gate-final-base', use)
    if (failure !== undefined)
      throw new TroupeError(
        msg`The result cannot be verified, because the base no longer passes either. ${failure}`,
        msg`Fix the cause, and resume the run.`,
      )
  }
}
