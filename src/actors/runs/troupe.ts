import { openDataFolder, type DataFolder } from '../base/data-folder.ts'
import type { Caller, Ports } from '../base/ports.ts'
import type { Problem } from '../base/problems.ts'
import { parseArguments } from '../base/validate.ts'
import { forever, settlesWithin } from '../base/wait.ts'
import type { LimitSettings } from '../config/limits.ts'
import type { Settings } from '../config/settings.ts'
import type { ProcessTable } from '../process/process-table.ts'
import { systemProcessTable } from '../process/system-table.ts'
import { RunMonitor, type RunMonitorOptions } from '../runtime/run-monitor.ts'
import { Supervisor, type RunHandle } from '../runtime/supervisor.ts'
import { Preferences } from '../store/preferences.ts'
import { openStore, type Store } from '../store/store.ts'
import { Ledger } from '../turn/ledger.ts'
import { TurnSupervisor } from '../turn/supervisor.ts'
import type { ResearchDetails } from '../workflows/research/details.ts'
import { loadWorkflow, type Kind } from '../workflows/table.ts'
import { Catalog, type CodedReport } from './catalog.ts'
import { Controls } from './controls.ts'
import { Results } from './results.ts'
import { Retention } from './retention.ts'
import { Steering } from './steering.ts'

export interface TroupeOptions {
  dataPath: string
  settings: Settings
  ports: Ports
  processTable?: ProcessTable | null
}

/** Long enough for whoever began a trial to read its result. */
const trialReadMs = 60_000

/** Everything that Troupe does, put together over one data folder. The plugin and the CLI each have one. */
export class Troupe {
  readonly store: Store
  readonly supervisor: Supervisor
  readonly catalog: Catalog
  readonly controls: Controls
  readonly steering: Steering
  readonly results: Results
  readonly retention: Retention
  readonly turns: TurnSupervisor
  readonly ledger: Ledger
  readonly preferences: Preferences
  readonly #folder: DataFolder
  readonly #settings: Settings
  readonly #ports: Ports
  #monitor: RunMonitor | undefined

  constructor({ dataPath, settings: config, ports, processTable = systemProcessTable() }: TroupeOptions) {
    const folder = openDataFolder(dataPath)
    const store = openStore(folder.database)
    const preferences = new Preferences(store, config, ports.secret)
    const { settings } = preferences
    this.preferences = preferences
    this.#folder = folder
    this.#settings = settings
    this.#ports = ports
    this.store = store
    this.supervisor = new Supervisor({ store, folder, ports, settings, processTable, loadWorkflow })
    this.catalog = new Catalog({ store, folder, supervisor: this.supervisor })
    this.controls = new Controls(store, this.supervisor, this.catalog)
    this.steering = new Steering(store, this.catalog, settings)
    this.results = new Results({ store, folder, catalog: this.catalog, controls: this.controls })
    this.retention = new Retention({ store, folder, catalog: this.catalog, settings: settings.retention })
    this.ledger = new Ledger(store, () => settings.turn.learning)
    this.turns = new TurnSupervisor({ store, folder, ports, settings, preferences, ledger: this.ledger })
  }

  /** Starts what a host does in the background. Resolves once the runs that a crash left are recovered. */
  serve(options: RunMonitorOptions): Promise<void> {
    this.#monitor = new RunMonitor(this.supervisor, this.store, options)
    this.retention.start(options.onError)
    return this.#monitor.start()
  }

  /** `via` names the tool or command that the request came from, for the error if it is not valid. */
  async start(kind: Kind, request: unknown, caller: Caller, via = 'it'): Promise<RunHandle> {
    const workflow = await loadWorkflow(kind)
    const settings = this.#settings
    const context = { caller, models: this.#ports.models, folder: this.#folder, settings }
    const spec = await workflow.plan(parseArguments(workflow.requestSchema, request, via), context)
    return this.supervisor.start(workflow, spec, () => workflow.admit?.(this.store, spec, settings), {
      toolCall: caller.toolCall,
    })
  }

  async problems(kind: Kind, request: Record<string, unknown>, caller: Caller): Promise<Problem[]> {
    const { requestProblems } = await import('./request-problems.ts')
    const context = { caller, models: this.#ports.models, folder: this.#folder, settings: this.#settings }
    return requestProblems(await loadWorkflow(kind), request, context)
  }

  async limitsOf(kind: string): Promise<LimitSettings> {
    return (await loadWorkflow(kind)).limitsIn(this.#settings)
  }

  /** Measures the working tree as a run would, with no model, and leaves nothing behind. */
  async check(
    evaluatorId: string,
    caller: Pick<Caller, 'cwd' | 'rights'>,
    signal: AbortSignal,
  ): Promise<CodedReport<ResearchDetails>> {
    await this.#discardOldTrials()
    const { planCheck } = await import('../workflows/research/plan-check.ts')
    const spec = await planCheck(evaluatorId, caller, { folder: this.#folder, settings: this.#settings })
    const { id, settled } = this.supervisor.start(await loadWorkflow('research'), spec, undefined, {
      isTrial: true,
    })
    if (!(await settlesWithin(settled, forever, signal))) await this.controls.cancel(id, 'person')
    const report = (await this.catalog.codedReport(id)) as CodedReport<ResearchDetails>
    await this.results.discard(id)
    return report
  }

  /** A kill leaves a trial behind, and no list shows it to the person. */
  async #discardOldTrials(): Promise<void> {
    for (const { id, updatedAt } of this.store.runs.trials())
      if (Date.now() - updatedAt > trialReadMs && !this.supervisor.hasOwner(id))
        await this.results.discard(id)
  }

  /** Pauses the runs and turns that this process owns. */
  async close(): Promise<void> {
    this.#monitor?.stop()
    this.retention.stop()
    await Promise.all([this.supervisor.close(), this.turns.close()])
    this.store.db.close()
  }
}
