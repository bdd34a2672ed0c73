import { randomBytes } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { present } from '../../machines/base/present.ts'
import { isFinal, isResting, type Ending } from '../../machines/lifecycle/ending.ts'
import type { Command } from '../../machines/lifecycle/states.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { TroupeError } from '../base/errors.ts'
import type { Ports } from '../base/ports.ts'
import type { ProcessTable } from '../process/process-table.ts'
import { Reaper } from '../process/reaper.ts'
import { isLocked, tryLock, waitForLock, type FileLock } from '../store/file-lock.ts'
import type { RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import { LiveRun } from './live-run.ts'
import { readRunSpec } from './run-spec.ts'
import type { Workflow } from './runnable.ts'

export interface SupervisorOptions {
  store: Store
  folder: DataFolder
  ports: Ports
  processTable: ProcessTable | null
  workflows: Workflow[]
}

export interface RunHandle {
  id: string
  /** Resolves once the run rests and is free for another owner. Never rejects. */
  settled: Promise<Ending>
}

/** Long enough to outlast another process that only looks at the lock. */
const lockPatienceMs = 300

export const hostStopped: Command = { type: 'PAUSE', by: 'host', reason: 'dsh shut down or reloaded Troupe.' }

/** Starts runs, and owns each for as long as it is live. Several supervisors may share one database. */
export class Supervisor {
  readonly #options: SupervisorOptions
  readonly #owned = new Map<string, { run: LiveRun; handle: RunHandle }>()
  #isClosed = false

  constructor(options: SupervisorOptions) {
    this.#options = options
  }

  /** `admit` runs in the transaction that adds the run, and may refuse it by throwing. */
  start(kind: string, spec: string, admit?: () => void): RunHandle {
    this.#requireOpen()
    const { store } = this.#options
    const workflow = this.#workflow(kind)
    const { workspace, notes } = readRunSpec(spec)
    const id = `r-${randomBytes(4).toString('hex')}`
    const lock = present(tryLock(this.#lockPath(id)))
    try {
      store.db.transaction(() => {
        admit?.()
        const snapshot = JSON.stringify({ context: workflow.newContext(spec) })
        const { commonDir } = workspace.repository
        store.runs.insert({ id, kind, commonDir, spec, snapshot, chartVersion: workflow.version })
        for (const note of notes) store.events.add(id, note)
      })
      return this.#own(present(store.runs.get(id)), lock, (run) => run.begin())
    } catch (error) {
      this.#release(id, lock, true)
      throw error
    }
  }

  /**
   * Gives a command to a run, taking the run over if nobody owns it. Returns nothing if another process
   * owns it, or if `applies` finds, once nobody else can change the run, that the command is out of date.
   */
  async command(
    id: string,
    command: Command,
    applies: (row: RunRow) => boolean = () => true,
  ): Promise<RunHandle | undefined> {
    const resting = this.#owned.get(id)
    if (command.type === 'RESUME' && resting?.run.isWorking === false) await resting.handle.settled

    const lock = this.#owned.has(id) ? undefined : await waitForLock(this.#lockPath(id), lockPatienceMs)
    if (lock === undefined) return this.tell(id, command)
    try {
      this.#requireOpen()
      const row = this.#options.store.runs.get(id)
      if (row !== undefined && !isFinal(row.status) && applies(row)) return this.#adopt(row, lock, command)
      this.#release(id, lock, row === undefined || isFinal(row.status))
      return undefined
    } catch (error) {
      lock.release()
      throw error
    }
  }

  /** Gives a command to a run only if this supervisor owns it. */
  tell(id: string, command: Command): RunHandle | undefined {
    const owned = this.#owned.get(id)
    owned?.run.send(command)
    return owned?.handle
  }

  handles(): RunHandle[] {
    return [...this.#owned.values()].map(({ handle }) => handle)
  }

  owns(id: string): boolean {
    return this.#owned.has(id)
  }

  /** Whether some live process owns the run. */
  hasOwner(id: string): boolean {
    return this.#owned.has(id) || isLocked(this.#lockPath(id))
  }

  chargeTime(): void {
    for (const { run } of this.#owned.values()) run.chargeTime()
  }

  /** Every pause is saved before this first yields, so it holds even if the host does not wait. */
  async close(): Promise<void> {
    this.#isClosed = true
    for (const { run } of this.#owned.values()) {
      run.scope.reaper.hurry()
      run.send(hostStopped)
    }
    await Promise.all(this.handles().map(({ settled }) => settled))
  }

  #adopt(row: RunRow, lock: FileLock, command: Command): RunHandle {
    const { runs, events } = this.#options.store
    if (hasCrashed(row)) runs.setCrashes(row.id, row.crashes + 1)
    if (command.type === 'RESUME') events.add(row.id, 'Resumed.')
    return this.#own(row, lock, (run) => {
      run.restore(command)
      // The last owner died before it saw this. Nothing has started yet, so it still comes in time.
      if (row.request !== null && row.request.type !== 'RESUME') run.send(row.request)
    })
  }

  #own(row: RunRow, lock: FileLock, start: (run: LiveRun) => void): RunHandle {
    const { store, folder, ports, processTable: table } = this.#options
    const { graceMs } = readRunSpec(row.spec).commands
    const reaper = new Reaper({ runId: row.id, processes: store.processes, table, graceMs })
    const run = new LiveRun(row, this.#workflow(row.kind), { store, folder, ports, reaper })
    const settled = run.settled.then((ending) => {
      this.#owned.delete(row.id)
      this.#release(row.id, lock, isFinal(ending.status))
      return ending
    })
    const handle = { id: row.id, settled }
    this.#owned.set(row.id, { run, handle })
    start(run)
    return handle
  }

  /** The file can go once the run is final or gone: whoever locks it next finds nothing to own. */
  #release(id: string, lock: FileLock, forGood: boolean): void {
    lock.release()
    try {
      if (forGood) rmSync(this.#lockPath(id), { force: true })
    } catch {
      // Windows refuses while another process has it open. An empty file is harmless.
    }
  }

  #workflow(kind: string): Workflow {
    const workflow = this.#options.workflows.find((candidate) => candidate.kind === kind)
    if (workflow !== undefined) return workflow
    throw new TroupeError(
      `This Troupe does not know runs of the kind "${kind}".`,
      'Update dsh-troupe in this profile.',
    )
  }

  #requireOpen(): void {
    if (this.#isClosed) throw new TroupeError('Troupe is shutting down.', 'Try again once dsh has restarted.')
  }

  #lockPath(id: string): string {
    return join(this.#options.folder.locks, id)
  }
}

/** For a run with no owner: it was at work, with no end in sight, when its host died. */
function hasCrashed(row: RunRow): boolean {
  return !isResting(row.status) && row.ending === null
}
