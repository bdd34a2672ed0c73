import type { Asker } from '../../machines/lifecycle/ending.ts'
import { openDataFolder, type DataFolder } from '../base/data-folder.ts'
import type { Caller, Ports } from '../base/ports.ts'
import { forever, settlesWithin } from '../base/wait.ts'
import type { Settings } from '../config/settings.ts'
import type { ProcessTable } from '../process/process-table.ts'
import { systemProcessTable } from '../process/system-table.ts'
import { RunMonitor, type RunMonitorOptions } from '../runtime/run-monitor.ts'
import { Supervisor, type RunHandle } from '../runtime/supervisor.ts'
import { Preferences } from '../store/preferences.ts'
import { openStore, type Store } from '../store/store.ts'
import { Ledger } from '../turn/ledger.ts'
import { TurnSupervisor } from '../turn/supervisor.ts'
import { planMatch } from '../workflows/arena/plan.ts'
import type { MatchRequest } from '../workflows/arena/request.ts'
import { arenaKind, withdrawContestant } from '../workflows/arena/workflow.ts'
import type { PlanningContext } from '../workflows/planning.ts'
import { admitResearch } from '../workflows/research/admission.ts'
import { planCheck } from '../workflows/research/plan-check.ts'
import { planResearch } from '../workflows/research/plan.ts'
import type { ResearchRequest } from '../workflows/research/request.ts'
import { extend, guide, type Extension } from '../workflows/research/steering.ts'
import { researchKind } from '../workflows/research/workflow.ts'
import { Catalog, type RunReport } from './catalog.ts'
import { Controls } from './controls.ts'
import { Results } from './results.ts'
import { Retention } from './retention.ts'

export interface TroupeOptions {
  dataPath: string
  settings: Settings
  ports: Ports
  processTable?: ProcessTable | null
}

/** Everything that Troupe does, put together over one data folder. The plugin and the CLI each have one. */
export class Troupe {
  readonly store: Store
  readonly supervisor: Supervisor
  readonly catalog: Catalog
  readonly controls: Controls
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
    const kinds = [researchKind(settings), arenaKind]
    this.preferences = preferences
    this.#folder = folder
    this.#settings = settings
    this.#ports = ports
    this.store = store
    this.supervisor = new Supervisor({ store, folder, ports, processTable, workflows: kinds })
    this.catalog = new Catalog({ store, folder, supervisor: this.supervisor, kinds })
    this.controls = new Controls(store, this.supervisor, this.catalog)
    this.results = new Results({ store, folder, catalog: this.catalog, controls: this.controls })
    this.retention = new Retention({ store, folder, catalog: this.catalog, settings: settings.retention })
    this.ledger = new Ledger(store, () => settings.turn.learning)
    this.turns = new TurnSupervisor({ store, folder, ports, settings, preferences, ledger: this.ledger })
  }

  /** Takes up a host's duties. Resolves once the leftovers of a crash are dealt with. */
  serve(options: RunMonitorOptions): Promise<void> {
    this.#monitor = new RunMonitor(this.supervisor, this.store, options)
    this.retention.start(options.onError)
    return this.#monitor.start()
  }

  async startResearch(request: ResearchRequest, caller: Caller): Promise<RunHandle> {
    const spec = await planResearch(request, this.#planning(caller))
    const admit = (): void =>
      admitResearch(this.store, spec, this.#settings.research.maxActiveRunsPerRepository)
    return this.supervisor.start('research', JSON.stringify(spec), admit)
  }

  /** Measures the working tree as a run would, with no model, and leaves nothing behind. */
  async check(
    evaluatorId: string,
    caller: Pick<Caller, 'cwd' | 'rights'>,
    signal: AbortSignal,
  ): Promise<RunReport> {
    const spec = await planCheck(evaluatorId, caller, { folder: this.#folder, settings: this.#settings })
    const { id, settled } = this.supervisor.start('research', JSON.stringify(spec))
    if (!(await settlesWithin(settled, forever, signal))) await this.controls.cancel(id, 'person')
    const report = this.catalog.report(id)
    await this.results.discard(id)
    return report
  }

  /** Leaves the run paused, for the caller to resume or to queue. */
  extend(id: string, extension: Extension, by: Asker): void {
    this.store.db.transaction(() =>
      extend(this.store, this.catalog.row(id), extension, by, this.#settings.research),
    )
  }

  guide(id: string, text: string): void {
    guide(this.store, this.catalog.row(id), text)
  }

  async startMatch(request: MatchRequest, caller: Caller): Promise<RunHandle> {
    return this.supervisor.start('arena', JSON.stringify(await planMatch(request, this.#planning(caller))))
  }

  /** Cancels one contestant, whichever process owns the match. Returns its id. */
  withdraw(id: string, contestant: string): string {
    return withdrawContestant(this.store, this.catalog.row(id), contestant)
  }

  /** Pauses the runs and turns that this process owns. */
  async close(): Promise<void> {
    this.#monitor?.stop()
    this.retention.stop()
    await Promise.all([this.supervisor.close(), this.turns.close()])
    this.store.db.close()
  }

  #planning(caller: Caller): PlanningContext {
    return { caller, models: this.#ports.models, folder: this.#folder, settings: this.#settings }
  }
}
