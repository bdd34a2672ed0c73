import * as z from 'zod'
import { joined, type Message } from '../../../machines/base/message.ts'
import { breachOf, type Bound } from '../../../machines/measuring/limits.ts'
import { printingProblem } from '../../../machines/measuring/metric.ts'
import type { EffectKey } from '../../store/effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Measurement, Sample, Valued } from '../../store/measurements.ts'
import { fingerprintSchema } from '../../workspace/fingerprint.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { inUnit } from '../metrics/read.ts'
import { testReportSchema } from '../test-reports/report.ts'
import type { Evaluator, Measurement as Measured, Place, Role } from './evaluator.ts'
import { boundsFrom, likeBase, limitedValuesOf, meanLimited } from './limited-values.ts'
import type { Sampler } from './sampler.ts'
import { MeasurementScheduler } from './scheduler.ts'
import { seedFor } from './seeds.ts'
import type { MeasuredSpec } from './spec.ts'
import { requireSameInputs } from './unchanged.ts'

/** Who measures, and which caches a commit gets. */
export type MeasuringUse = Use & Pick<Place, 'parent' | 'isCold' | 'warmsUp'>

const gateTestsSchema = z.array(testReportSchema.nullable())

export const baseGatesKey = (runId: string): EffectKey => ({ runId, actor: 'run', step: 'base-gates-ms' })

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
      slots: () => evaluator.registration.slots?.length ?? evaluator.registration.maxParallelMeasurements,
      // Agents cannot disturb a measurement on another machine.
      isNoisy: () => spec.slurm === undefined && this.isNoisy(),
    })
  }

  isNoisy(): boolean {
    return this.#spec.evaluator.isKnownNoisy || this.#run.store.measurements.haveVaried(this.#run.runId)
  }

  /** The limits, with each share taken of the baseline on that node or slot. It has no bound where the baseline did not run. */
  bounds(site: string | undefined): Bound[] {
    const { registration } = this.evaluator
    return registration.limits
      ? boundsFrom(
          registration,
          meanLimited(
            this.#run.store.measurements.ofBaseline(this.#run.runId).filter((sample) => sample.site === site),
          ),
        )
      : []
  }

  /** Returns what the first gate to fail had to say. Once the base has passed, its tests must run on every commit. */
  async gate(commit: string, step: string, { signal, ...use }: MeasuringUse): Promise<Message | undefined> {
    const { runId, store } = this.#run
    const key = { runId, actor: 'run', step: 'base-tests' }
    const baseTests = store.effects.recall(key, gateTestsSchema)?.result ?? []
    const place = {
      ...use,
      step,
      slot: this.#slotOf(use.actor),
      seed: seedFor(runId, `${use.actor}-${step}`),
    }
    const gating = await this.evaluator.gate(commit, place, baseTests, signal)
    if ('failure' in gating) return gating.failure
    if (commit !== this.#spec.workspace.base || gating.tests.length === 0) return undefined
    if (gating.tests.some((tests) => tests !== null)) store.effects.record(key, gateTestsSchema, gating.tests)
    store.effects.record(baseGatesKey(runId), z.number(), gating.ms)
    return undefined
  }

  sampler(use: MeasuringUse): Sampler {
    const { runId, store } = this.#run
    const { measurements } = store
    return {
      isNoisy: () => this.isNoisy(),
      isSeeded: this.#spec.evaluator.isSeeded,
      hasSites: this.#spec.slurm !== undefined || this.evaluator.registration.slots !== undefined,
      valuesOf: (commit, site) => measurements.valuesOf(runId, commit, site),
      takenSince: (commit) => measurements.since(runId, commit),
      breachIn: (sample) => breachOf(this.bounds(sample.site), limitedValuesOf(sample)),
      take: async (measurement) => measurements.get(runId, measurement.key) ?? this.#take(measurement, use),
    }
  }

  /** It leaves no record, so it is evidence for nothing. */
  async tryOut(
    measurement: Measurement,
    role: Exclude<Role, 'holdout'>,
    use: MeasuringUse,
  ): Promise<Measured> {
    const measured = await this.#measure(measurement, role, use)
    return role === 'screen'
      ? measured
      : { ...measured, sample: this.#comparable(measurement, measured.sample) }
  }

  async #take(measurement: Measurement, use: MeasuringUse): Promise<Sample> {
    const { runId, store } = this.#run
    const { measurements } = store
    const { isHoldout } = measurement
    const { sample: read, inputs } = await this.#measure(
      measurement,
      isHoldout ? 'holdout' : 'evaluator',
      use,
    )
    const first = measurements.firstInputs(runId)
    const expected = isHoldout
      ? this.#spec.evaluator.holdoutFiles
      : first && fingerprintSchema.parse(JSON.parse(first))
    if (expected && inputs) requireSameInputs(expected, inputs)
    const sample = { ...this.#comparable(measurement, read), site: read.site }
    store.db.transaction(() => {
      if (inputs !== null && first === undefined) measurements.keepFirstInputs(runId, JSON.stringify(inputs))
      measurements.add(runId, measurement, sample)
      store.runs.setCrashes(runId, 0)
    })
    return sample
  }

  async #measure(
    { key, seedKey = key, commit, isFinal, site }: Measurement,
    role: Role,
    { signal, ...use }: MeasuringUse,
  ): Promise<Measured> {
    await this.scheduler.untilQuiet(signal)
    const isWallTime = this.evaluator.registration.metricParserVersion === 'wall-time-v1'
    const place = {
      warmsUp: isWallTime && !use.isCold,
      ...use,
      site,
      step: `${role}-${key.replace(`${use.actor}-`, '').replace(`${role}-`, '')}`,
      slot: this.#slotOf(use.actor),
      isTimed: isWallTime || isFinal || this.isNoisy(),
      seed: seedFor(this.#run.runId, seedKey),
    }
    return this.evaluator.measure(commit, place, role, signal)
  }

  /** Its values in the run's units, or else why they cannot be set beside the base's. */
  #comparable({ commit, isHoldout }: Measurement, sample: Sample): Sample {
    if ('problem' in sample) return sample
    const { runId, store } = this.#run
    const { workspace, evaluator } = this.#spec
    const { ms } = sample
    const base =
      commit === workspace.base ? undefined : store.measurements.latestOf(runId, workspace.base, isHoldout)
    const problem = printingProblem(evaluator.metricName, base?.printed, sample.printed)
    if (problem !== undefined) return { problem, ms }
    const first = store.measurements.firstValue(runId, isHoldout)
    const units = evaluator.limitsBase?.ordinary ?? store.measurements.firstValue(runId)?.limited ?? {}
    const limited = sample.limited && likeBase(sample.limited, first?.limited ?? sample.limited, units)
    if (Array.isArray(limited)) return { problem: joined(limited, '\n'), ms }
    const others = { ...sample.others, ...labelled(limited, evaluator.metricName) }
    // Version 0.1.0 read bare numbers alone.
    if (first !== undefined && first.unit === undefined) return sample
    return { ...inUnit(this.evaluator.registration, { ...sample, others }, first?.unit), ms, limited }
  }

  #slotOf(actor: string): string {
    return `measure${this.scheduler.slotOf(actor)}`
  }
}

function labelled(limited: Valued['limited'] = {}, metricName: string): Record<string, number> {
  const others = Object.entries(limited).filter(([name]) => name !== metricName)
  return Object.fromEntries(
    others.map(([name, { metric, unit }]) => [unit ? `${name} (${unit})` : name, metric]),
  )
}
