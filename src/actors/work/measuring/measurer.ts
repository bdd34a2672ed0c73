import type { RunScope } from '../../runtime/run-scope.ts'
import { fingerprintSchema } from '../../workspace/fingerprint.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { requireSameInputs, type Evaluator } from './evaluator.ts'
import type { Sampler } from './sampler.ts'
import { MeasurementScheduler } from './scheduler.ts'
import type { MeasuredSpec } from './spec.ts'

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

  gate(commit: string, step: string, { actor, signal }: Use): Promise<string | undefined> {
    return this.evaluator.gate(commit, { actor, step, slot: this.#slotOf(actor) }, signal)
  }

  sampler({ actor, signal }: Use): Sampler {
    const { runId, store } = this.#run
    const { measurements } = store
    return {
      isNoisy: () => this.isNoisy(),
      valuesOf: (commit) => measurements.valuesOf(runId, commit),
      takenSince: (commit) => measurements.since(runId, commit),
      take: async (measurement) => {
        const recorded = measurements.get(runId, measurement.key)
        if (recorded !== undefined) return recorded
        await this.scheduler.untilQuiet(signal)
        const step = `evaluator-${measurement.key.replace(`${actor}-`, '')}`
        const { sample, inputs } = await this.evaluator.measure(
          measurement.commit,
          { actor, step, slot: this.#slotOf(actor) },
          signal,
        )
        const first = measurements.firstInputs(runId)
        if (first && inputs) requireSameInputs(fingerprintSchema.parse(JSON.parse(first)), inputs)
        store.db.transaction(() => {
          if (inputs !== null) measurements.keepFirstInputs(runId, JSON.stringify(inputs))
          measurements.add(runId, measurement, sample)
          store.runs.setCrashes(runId, 0)
        })
        return sample
      },
    }
  }

  #slotOf(actor: string): string {
    return `measure${this.scheduler.slotOf(actor)}`
  }
}
