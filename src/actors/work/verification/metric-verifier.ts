import { messageSchema, msg, type Message } from '../../../machines/base/message.ts'
import { withHoldout, type Verification } from '../../../machines/measuring/verification.ts'
import { TroupeError } from '../../base/errors.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Sample } from '../../store/measurements.ts'
import type { Store } from '../../store/store.ts'
import type { Use } from '../../workspace/worktrees.ts'
import type { Evaluator } from '../measuring/evaluator.ts'
import { measurementKey, type Pair, type Pairing } from '../measuring/pairs.ts'
import type { MeasuredSpec } from '../measuring/spec.ts'
import { coldPairing } from './final-pairs.ts'
import { FinalRuns } from './final-runs.ts'
import type { FreshCheckouts } from './fresh-checkouts.ts'

const gateRecordSchema = messageSchema.nullable()

/** Keyed by the commit: an extension that keeps nothing gives the same result no second chance. */
function finalPairing(base: string, result: string, prefix = 'final'): Pairing {
  return { key: `${prefix}-${result.slice(0, 12)}`, incumbent: base, candidate: result }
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
    if ('metric' in incumbent && 'metric' in candidate && incumbent.site === candidate.site)
      pairs.push({ incumbent: incumbent.metric, candidate: candidate.metric })
  }
}

/** The final verification of a run that has an evaluator. Each step is recorded, so a repeat replays it. */
export class MetricVerifier {
  /** Undefined if the evaluator has none. */
  readonly holdout: FinalRuns | undefined
  readonly #run: RunScope
  readonly #spec: MeasuredSpec
  readonly #ordinary: FinalRuns

  constructor(run: RunScope, spec: MeasuredSpec, evaluator: Evaluator, checkouts: FreshCheckouts) {
    this.#run = run
    this.#spec = spec
    this.#ordinary = new FinalRuns(run, spec, evaluator, checkouts)
    this.holdout = evaluator.registration.holdout && new FinalRuns(run, spec, evaluator, checkouts, true)
  }

  /** `baseHasPassed` says that the base passed the gates earlier. Otherwise they may test what only the result does. */
  async verify(result: string, use: Use, baseHasPassed = false): Promise<Verification> {
    await this.#ordinary.checkouts.clear()
    const gateFailure = await this.#gate(result, use, baseHasPassed)
    if (gateFailure !== null)
      return { ...(await this.fromRecords(result, use)), gateFailure, finding: 'gateFailed' }
    return this.#conclude(result, use, false)
  }

  /** What the measurements so far show. It takes no more. */
  fromRecords(result: string, use: Use): Promise<Verification> {
    return this.#conclude(result, use, true)
  }

  /** Gates a commit and measures it up to `runs` times. Gives its first failure, or else its last value. */
  async tryOut(commit: string, runs: number, use: Use): Promise<Sample> {
    const gateFailure = await this.#gate(commit, use)
    const measure = (number: number): Promise<Sample> =>
      this.#ordinary.once(`try-${commit.slice(0, 12)}-${number}`, commit, use)
    let sample = gateFailure === null ? await measure(1) : { problem: gateFailure, ms: 0 }
    for (let number = 2; number <= runs && 'metric' in sample; number++) sample = await measure(number)
    await this.#ordinary.checkouts.remove(commit)
    return sample
  }

  async #conclude(result: string, use: Use, onlyRecords: boolean): Promise<Verification> {
    const { base } = this.#spec.workspace
    const ordinary = await this.#ordinary.compare(finalPairing(base, result), use, onlyRecords)
    if (ordinary.finding !== 'better' || this.holdout === undefined) return withHoldout(ordinary, null)
    return withHoldout(
      ordinary,
      await this.holdout.compare(finalPairing(base, result, 'holdout'), use, onlyRecords),
    )
  }

  async #gate(commit: string, use: Use, baseHasPassed = false): Promise<Message | null> {
    if (this.#ordinary.measurer.evaluator.registration.gates.length === 0) return null
    const { runId, store } = this.#run
    const key = { runId, actor: use.actor, step: `gate-final-${commit.slice(0, 12)}` }
    const recorded = store.effects.recall(key, gateRecordSchema)
    if (recorded !== undefined) return recorded.result
    const failure = (await this.#ordinary.measurer.gate(commit, key.step, use)) ?? null
    if (failure !== null && baseHasPassed) await this.#requireWorkingGates(use)
    store.effects.record(key, gateRecordSchema, failure)
    return failure
  }

  /** A gate that now fails on the base too, as with a service down, is not the result's fault. */
  async #requireWorkingGates(use: Use): Promise<void> {
    const failure = await this.#ordinary.measurer.gate(this.#spec.workspace.base, 'gate-final-base', use)
    if (failure !== undefined)
      throw new TroupeError(
        msg`The result cannot be verified, because the base no longer passes either. ${failure}`,
        msg`Fix the cause, and resume the run.`,
      )
  }
}
