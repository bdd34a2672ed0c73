import * as z from 'zod'
import type { Message } from '../../../machines/base/message.ts'
import { printingProblem } from '../../../machines/measuring/metric.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Measurement, Sample } from '../../store/measurements.ts'
import { fingerprintSchema } from '../../workspace/fingerprint.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { inUnit } from '../metrics/read.ts'
import { testReportSchema } from '../test-reports/report.ts'
import type { Evaluator, Place } from './evaluator.ts'
import type { Sampler } from './sampler.ts'
import { MeasurementScheduler } from './scheduler.ts'
import type { MeasuredSpec } from './spec.ts'
import { requireSameInputs } from './unchanged.ts'

/** Who measures, and which caches a commit gets. */
export type MeasuringUse = Use & Pick<Place, 'parent' | 'isCold' | 'warmsUp'>

const gateTestsSchema = z.array(testReportSchema.nullable())

/** Gates and measures a run's commits. Each measurement is on disk before the next begins. */
export class Measurer {
  readonly evaluator: Evaluator
  readonly scheduler: MeasurementScheduler
  readonly #run: RunScope
  readonly #spec: MeasuredSpec

  constructor(run: RunScope, spec: MeasuredSpec, evaluator: Evaluator) {
    this.#run = run
    this.#spec = spec
    this.evaluator = evaluator
    this.scheduler = new MeasurementScheduler({
      slots: () => evaluator.registration.maxParallelMeasurements,
      isNoisy: () => this.isNoisy(),
    })
  }

  isNoisy(): boolean {
    return this.#spec.evaluator.isKnownNoisy || this.#run.store.measurements.haveVaried(this.#run.runId)
  }

  /** Returns what the first gate to fail had to say. Once the base has passed, its tests must run on every commit. */
  async gate(commit: string, step: string, { signal, ...use }: MeasuringUse): Promise<Message | undefined> {
    const { runId, store } = this.#run
    const key = { runId, actor: 'run', step: 'base-tests' }
    const baseTests = store.effects.recall(key, gateTestsSchema)?.result ?? []
    const place = { ...use, step, slot: this.#slotOf(use.actor) }
    const gating = await this.evaluator.gate(commit, place, baseTests, signal)
    if ('failure' in gating) return gating.failure
    if (commit === this.#spec.workspace.base && gating.tests.some((tests) => tests !== null))
      store.effects.record(key, gateTestsSchema, gating.tests)
    return undefined
  }

  sampler(use: MeasuringUse): Sampler {
    const { runId, store } = this.#run
    const { measurements } = store
    return {
      isNoisy: () => this.isNoisy(),
      valuesOf: (commit) => measurements.valuesOf(runId, commit),
      takenSince: (commit) => measurements.since(runId, commit),
      take: async (measurement) => measurements.get(runId, measurement.key) ?? this.#take(measurement, use),
    }
  }

  async #take(measurement: Measurement, { signal, ...use }: MeasuringUse): Promise<Sample> {
    const { runId, store } = this.#run
    const { measurements } = store
    const { key, commit, isFinal } = measurement
    await this.scheduler.untilQuiet(signal)
    const isWallTime = this.evaluator.registration.metricParserVersion === 'wall-time-v1'
    const place = {
      warmsUp: isWallTime && !use.isCold,
      ...use,
      step: `evaluator-${key.replace(`${use.actor}-`, '')}`,
      slot: this.#slotOf(use.actor),
      isTimed: isWallTime || isFinal || this.isNoisy(),
    }
    const { sample: read, inputs } = await this.evaluator.measure(commit, place, signal)
    const first = measurements.firstInputs(runId)
    if (first && inputs) requireSameInputs(fingerprintSchema.parse(JSON.parse(first)), inputs)
    const sample = this.#unlessMisprinted(commit, this.#inRunsUnit(read))
    store.db.transaction(() => {
      if (inputs !== null) measurements.keepFirstInputs(runId, JSON.stringify(inputs))
      measurements.add(runId, measurement, sample)
      store.runs.setCrashes(runId, 0)
    })
    return sample
  }

  #inRunsUnit(sample: Sample): Sample {
    if ('problem' in sample) return sample
    const { registration } = this.evaluator
    const first = this.#run.store.measurements.firstValue(this.#run.runId)
    // Version 0.1.0 read bare numbers alone.
    if (first !== undefined && first.unit === undefined) return sample
    return { ...inUnit(registration, sample, first?.unit), ms: sample.ms }
  }

  #unlessMisprinted(commit: string, sample: Sample): Sample {
    const { workspace, evaluator } = this.#spec
    if (commit === workspace.base) return sample
    const base = this.#run.store.measurements.latestOf(this.#run.runId, workspace.base)
    const problem = printingProblem(evaluator.metricName, base?.printed, sample.printed)
    return problem === undefined ? sample : { problem, ms: sample.ms }
  }

  #slotOf(actor: string): string {
    return `measure${this.scheduler.slotOf(actor)}`
  }
}
