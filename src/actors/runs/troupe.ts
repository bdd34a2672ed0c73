import { present } from '../../machines/base/present.ts'
import { openDataFolder, type DataFolder } from '../base/data-folder.ts'
import type { Caller, Ports } from '../base/ports.ts'
import type { Problem } from '../base/problems.ts'
import type { LimitSettings } from '../config/limits.ts'
import type { Settings } from '../config/settings.ts'
import type { ProcessTable } from '../process/process-table.ts'
import { systemProcessTable } from '../process/system-table.ts'
import { RunMonitor, type RunMonitorOptions } from '../runtime/run-monitor.ts'
import { Supervisor, type RunHandle } from '../runtime/supervisor.ts'
import type { FileLock } from '../store/file-lock.ts'
import { Preferences } from '../store/preferences.ts'
import { openStore, type Store } from '../store/store.ts'
import { Ledger } from '../turn/ledger.ts'
import { TurnSupervisor } from '../turn/supervisor.ts'
import { loadWorkflow, type Kind } from '../workflows/table.ts'
import { Catalog } from './catalog.ts'
import { Controls } from './controls.ts'
import { Notifier } from './notifier.ts'
import type { Provenance } from './provenance.ts'
import { Results } from './results.ts'
import { Retention } from './retention.ts'
import type { RepositorySetup } from './setup/repository-setup.ts'
import { StartQueue, type StartRequest } from './start-queue.ts'
import type { Starter, Starts } from './starts.ts'
import { Steering } from './steering.ts'
import { Trials, type TrialReport } from './trials.ts'

export interface TroupeOptions {
  dataPath: string
  settings: Settings
  ports: Ports
  processTable?: ProcessTable | null
}

export interface ServeOptions extends Omit<RunMonitorOptions, 'onPoll'> {
  /** The model and the rights of a run that the CLI asks for. */
  personIn?: (cwd: string) => Caller
}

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
  readonly trials: Trials
  readonly startQueue: StartQueue
  readonly #notifier: Notifier
  readonly #folder: DataFolder
  readonly #settings: Settings
  readonly #ports: Ports
  #monitor: RunMonitor | undefined
  #serving: Promise<FileLock | void> | undefined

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
    this.supervisor = new Supervisor({
      store,
      folder,
      ports,
      settings,
      processTable,
      loadWorkflow,
      onOwn: (run) => this.#notifier.watch(run),
    })
    this.catalog = new Catalog({ store, folder, supervisor: this.supervisor })
    this.controls = new Controls(store, this.supervisor, this.catalog)
    this.steering = new Steering(store, this.catalog, settings)
    this.results = new Results({ store, folder, catalog: this.catalog, controls: this.controls })
    this.retention = new Retention({ store, folder, catalog: this.catalog, settings: settings.retention })
    const { supervisor, catalog, controls, results } = this
    this.trials = new Trials({ store, supervisor, catalog, controls, results })
    this.startQueue = new StartQueue(store, folder)
    this.#notifier = new Notifier({ store, folder, catalog, settings: settings.notify })
    this.ledger = new Ledger(store, () => settings.turn.learning)
    this.turns = new TurnSupervisor({ store, folder, ports, settings, preferences, ledger: this.ledger })
  }

  /** Starts what a host does in the background. Resolves once the runs that a crash left are recovered. */
  async serve({ personIn, ...options }: ServeOptions): Promise<void> {
    const { takesQueue, onlyRun, onError } = options
    const start = async (id: string, asked: StartRequest): Promise<void> => {
      const { kind, request, cwd, environment, typed } = asked
      const starter = { ...present(personIn)(cwd), environment, typed, requestId: id }
      if (kind === null) await this.#startTrial(String(request.evaluator_id), starter)
      else options.onResume(await this.start(kind, request, starter, `troupe ${kind}`))
    }
    const answers = personIn !== undefined && (takesQueue || onlyRun !== undefined)
    const onPoll = answers
      ? (): void => void this.startQueue.answer(onlyRun, start).catch(onError)
      : undefined
    this.#monitor = new RunMonitor(this.supervisor, this.store, { ...options, onPoll })
    this.retention.start(onError)
    this.#notifier.sendOverdue()
    const recovered = this.#monitor.start()
    if (answers && takesQueue) this.#serving = this.startQueue.announce().catch(onError)
    await Promise.all([recovered, this.#serving])
  }

  /** `via` names the tool or command that the request came from, for the error if it is not valid. */
  async start(kind: Kind, request: unknown, starter: Starter, via = 'it'): Promise<RunHandle> {
    return (await this.#starts()).run(kind, request, starter, via)
  }

  async problems(kind: Kind, request: Record<string, unknown>, starter: Starter): Promise<Problem[]> {
    return (await this.#starts()).problems(kind, request, starter)
  }

  async provenance(id: string): Promise<Provenance> {
    const [{ provenanceOf }, workflow] = await Promise.all([
      import('./provenance.ts'),
      this.catalog.workflowOf(id),
    ])
    return provenanceOf(this.catalog.read(id, workflow), workflow, this.#settings)
  }

  /** The troupe.yml and the drafts of the repository that holds this folder. */
  async setupAt(folder: string): Promise<RepositorySetup> {
    const { RepositorySetup } = await import('./setup/repository-setup.ts')
    return RepositorySetup.at(folder, this.store.approvals, this.#settings)
  }

  async limitsOf(kind: string): Promise<LimitSettings> {
    return (await loadWorkflow(kind)).limitsIn(this.#settings)
  }

  /** Measures the working tree as a run would, with no model, and leaves nothing behind. */
  async check(evaluatorId: string, starter: Starter, signal: AbortSignal): Promise<TrialReport> {
    return this.trials.finish(await this.#startTrial(evaluatorId, starter), signal)
  }

  async #startTrial(evaluatorId: string, starter: Starter): Promise<RunHandle> {
    await this.trials.discardOld()
    return (await this.#starts()).trial(evaluatorId, starter)
  }

  /** Loaded by the first start, since it needs the parser of YAML. */
  async #starts(): Promise<Starts> {
    const { Starts } = await import('./starts.ts')
    const { store, supervisor } = this
    return new Starts({
      store,
      supervisor,
      folder: this.#folder,
      settings: this.#settings,
      models: this.#ports.models,
    })
  }

  /** Pauses the runs and turns that this process owns. */
  async close(): Promise<void> {
    this.#monitor?.stop()
    this.retention.stop()
    await Promise.all([this.supervisor.close(), this.turns.close()])
    ;(await this.#serving)?.release()
    await this.#notifier.settled()
    this.store.db.close()
  }
}
