// Trying an evaluator on the working tree, with no model.
import { forever, settlesWithin } from '../base/wait.ts'
import type { RunHandle, Supervisor } from '../runtime/supervisor.ts'
import type { Store } from '../store/store.ts'
import type { ResearchDetails } from '../workflows/research/details.ts'
import type { Catalog, CodedReport } from './catalog.ts'
import type { Controls } from './controls.ts'
import type { Results } from './results.ts'

export type TrialReport = CodedReport<ResearchDetails> & {
  /** How long one evaluation took. Null if none gave a value. */
  evaluationMs: number | null
}

export interface TrialsOptions {
  store: Store
  supervisor: Supervisor
  catalog: Catalog
  controls: Controls
  results: Results
}

/** Long enough for whoever began a trial to read its result. */
const readMs = 60_000

export class Trials {
  readonly #options: TrialsOptions

  constructor(options: TrialsOptions) {
    this.#options = options
  }

  async finish({ id, settled }: RunHandle, signal: AbortSignal): Promise<TrialReport> {
    if (!(await settlesWithin(settled, forever, signal))) await this.#options.controls.cancel(id, 'person')
    return this.take(id)
  }

  /** Reads a trial that is at rest, and leaves nothing of it behind. */
  async take(id: string): Promise<TrialReport> {
    const { store, catalog, results } = this.#options
    const report = (await catalog.codedReport(id)) as CodedReport<ResearchDetails>
    const evaluationMs = store.measurements.latestOf(id, report.base)?.ms ?? null
    await results.discard(id)
    return { ...report, evaluationMs }
  }

  /** A kill leaves a trial behind, and no list shows it to the person. */
  async discardOld(): Promise<void> {
    const { store, supervisor, results } = this.#options
    for (const { id, updatedAt } of store.runs.trials())
      if (Date.now() - updatedAt > readMs && !supervisor.hasOwner(id)) await results.discard(id)
  }
}
