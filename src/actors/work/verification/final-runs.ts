import { figure } from '../../../machines/base/amounts.ts'
import { msg, type Message } from '../../../machines/base/message.ts'
import { findingIn, type Compared } from '../../../machines/measuring/verification.ts'
import { shortened } from '../../base/text.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Limited, Sample } from '../../store/measurements.ts'
import type { Use } from '../../workspace/worktrees.ts'
import type { Evaluator } from '../measuring/evaluator.ts'
import { Measurer, type MeasuringUse } from '../measuring/measurer.ts'
import type { Pairing, Take } from '../measuring/pairs.ts'
import type { MeasuredSpec } from '../measuring/spec.ts'
import { stepOf } from '../measuring/statistics.ts'
import { measureAfresh } from './final-pairs.ts'
import type { FreshCheckouts } from './fresh-checkouts.ts'

/** Measures commits in fresh checkouts, with the evaluator's own command or with its hold-out. */
export class FinalRuns {
  readonly measurer: Measurer
  readonly checkouts: FreshCheckouts
  readonly #run: RunScope
  readonly #hasCaches: boolean
  readonly #isHoldout: boolean
  readonly #limitsBase: Limited | undefined

  constructor(
    run: RunScope,
    spec: MeasuredSpec,
    evaluator: Evaluator,
    checkouts: FreshCheckouts,
    isHoldout = false,
  ) {
    this.#run = run
    this.#hasCaches = spec.workspace.caches.length > 0
    this.#isHoldout = isHoldout
    this.#limitsBase = spec.evaluator.limitsBase?.[isHoldout ? 'holdout' : 'ordinary']
    this.checkouts = isHoldout
      ? checkouts.withHidden(Object.keys(spec.evaluator.holdoutFiles ?? {}))
      : checkouts
    this.measurer = new Measurer(run, spec, evaluator.runningIn(this.checkouts))
  }

  /** With `onlyRecords` it says what the measurements so far show, and takes no more. */
  async compare(pairing: Pairing, use: Use, onlyRecords = false): Promise<Compared> {
    const search = this.measurer.sampler(use)
    const takerWith = (caches: Pick<MeasuringUse, 'isCold' | 'warmsUp'>): Take =>
      this.#taker({ ...use, ...caches }, onlyRecords)
    const knownStep = stepOf(search.valuesOf(pairing.incumbent), search.valuesOf(pairing.candidate))
    const sampler = {
      take: takerWith({ warmsUp: true }),
      takeCold: this.#hasCaches ? takerWith({ isCold: true }) : undefined,
      search: this.#isHoldout ? { ...search, valuesOf: () => [], knownStep } : search,
    }
    const evidence = await measureAfresh(
      sampler,
      { ...this.measurer.evaluator.registration, limitsBase: this.#limitsBase },
      pairing,
    )
    return { ...evidence, finding: findingIn(evidence) }
  }

  /** One measurement, from empty caches. */
  once(key: string, commit: string, use: Use): Promise<Sample> {
    const measurement = { key, commit, isFirstLook: false, isFinal: true, isHoldout: this.#isHoldout }
    return this.measurer.sampler({ ...use, isCold: true }).take(measurement)
  }

  #taker(use: MeasuringUse, onlyRecords: boolean): Take {
    const { take } = this.measurer.sampler(use)
    const { runId, store, log } = this.#run
    return async (measurement) => {
      const recorded = store.measurements.get(runId, measurement.key)
      if (recorded !== undefined || onlyRecords) return recorded
      const sample = await take({ ...measurement, isFinal: true, isHoldout: this.#isHoldout })
      log(this.#line(measurement.key.endsWith('incumbent') ? msg`base` : msg`result`, sample))
      return sample
    }
  }

  #line(side: Message, sample: Sample): Message {
    const subject = this.#isHoldout ? msg`A hold-out run of the ${side}` : msg`A final run of the ${side}`
    return 'metric' in sample
      ? msg`${subject} gave ${figure(sample.metric)}.`
      : msg`${subject} failed. ${shortened(sample.problem, 200)}`
  }
}
