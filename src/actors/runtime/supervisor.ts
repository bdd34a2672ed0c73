import { randomBytes } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { msg } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import { hostStopped, type Command } from '../../machines/lifecycle/commands.ts'
import { isFinal, isResting, type Ending } from '../../machines/lifecycle/ending.ts'
import type { Wait } from '../../machines/lifecycle/waiting.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { TroupeError } from '../base/errors.ts'
import type { Ports } from '../base/ports.ts'
import type { Settings } from '../config/settings.ts'
import type { ProcessTable } from '../process/process-table.ts'
import { Reaper } from '../process/reaper.ts'
import { isLocked, tryLock, waitForLock, type FileLock } from '../store/file-lock.ts'
import type { RunOrigin, RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import { Ownership } from './ownership.ts'
import { readRunSpec, writeSpec, type RunSpec } from './run-spec.ts'
import type { Runnable } from './runnable.ts'

export interface SupervisorOptions {
  store: Store
  folder: DataFolder
  ports: Ports
  settings: Settings
  processTable: ProcessTable | null
  loadWorkflow: (kind: string) => Promise<Runnable>
  /** Called when this process has taken a run, before any of its effects has started. */
  onOwn: (handle: RunHandle) => void
}

export interface RunHandle {
  id: string
  /** Resolves once the run rests and is free for another owner. Never rejects. */
  settled: Promise<Ending>
}

/** Long enough to outlast another process that only looks at the lock. */
const lockTimeoutMs = 300

export const newRunId = (): string => `r-${randomBytes(4).toString('hex')}`

/** Starts runs, and owns each for as long as it is live. Several supervisors may share one database. */
export class Supervisor {
  readonly #options: SupervisorOptions
  readonly #owned = new Map<string, { run: Ownership; reaper: Reaper; handle: RunHandle }>()
  #isClosed = false

  constructor(options: SupervisorOptions) {
    this.#options = options
  }

  /** `admit` runs in the transaction that adds the run, and may refuse it by throwing. */
  start<Spec extends RunSpec>(
    workflow: Runnable<Spec>,
    spec: Spec,
    admit?: () => void,
    origin?: RunOrigin,
  ): RunHandle {
    this.#requireOpen()
    const { store } = this.#options
    const { kind, version: chartVersion } = workflow
    const { workspace, notes } = spec
    const id = origin?.id ?? newRunId()
    const lock = present(tryLock(this.#lockPath(id)))
    try {
      store.db.transaction(() => {
        admit?.()
        const snapshot = JSON.stringify({ context: workflow.newContext(spec) })
        const { commonDir } = workspace.repository
        store.runs.insert({
          ...origin,
          id,
          kind,
          commonDir,
          spec: writeSpec(workflow.specSchema, spec),
          snapshot,
          chartVersion,
        })
        for (const note of notes) store.events.add(id, note)
      })
      return this.#own(present(store.runs.get(id)), workflow, lock)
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
    const owned = this.#owned.get(id)
    if (command.type === 'RESUME' && owned !== undefined && owned.run.isStopping) await owned.handle.settled
    if (this.#owned.has(id)) return this.tell(id, command)

    this.#requireOpen()
    const kind = this.#options.store.runs.headline(id)?.kind
    if (kind === undefined) return undefined
    // Before the lock, so that nobody else waits while the workflow's code loads.
    const workflow = await this.#options.loadWorkflow(kind)
    const lock = this.#owned.has(id) ? undefined : await waitForLock(this.#lockPath(id), lockTimeoutMs)
    if (lock === undefined) return this.tell(id, command)
    try {
      this.#requireOpen()
      const row = this.#options.store.runs.get(id)
      if (row !== undefined && !isFinal(row.status) && applies(row))
        return this.#adopt(row, workflow, lock, command)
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

  /** Undefined unless this supervisor owns the run. It knows even what the database could not be told. */
  waitsOf(id: string): Wait[] | undefined {
    return this.#owned.get(id)?.run.waits.all
  }

  chargeTime(): void {
    for (const { run } of this.#owned.values()) run.chargeTime()
  }

  /** Every pause is saved before this first yields, so it holds even if the host does not wait. */
  async close(): Promise<void> {
    this.#isClosed = true
    for (const { run, reaper } of this.#owned.values()) {
      reaper.hurry()
      run.stopForGood(hostStopped)
    }
    await Promise.all(this.handles().map(({ settled }) => settled))
  }

  #adopt(row: RunRow, workflow: Runnable, lock: FileLock, command: Command): RunHandle {
    const { runs, events } = this.#options.store
    if (hasCrashed(row)) runs.setCrashes(row.id, row.crashes + 1)
    if (command.type === 'RESUME') events.add(row.id, msg`Resumed.`)
    if (row.waits.length > 0) runs.setWaits(row.id, [])
    const handle = this.#own(row, workflow, lock, command)
    // The last owner died before it saw this request. No effect has started yet, so it is not too late.
    if (row.request !== null && row.request.type !== 'RESUME') this.tell(row.id, row.request)
    return handle
  }

  #own(row: RunRow, workflow: Runnable, lock: FileLock, command?: Command): RunHandle {
    const { store, folder, ports, settings, processTable: table } = this.#options
    const { graceMs } = readRunSpec(row.spec).commands
    const reaper = new Reaper({ runId: row.id, processes: store.processes, table, graceMs })
    const run = new Ownership(row, workflow, { store, folder, ports, settings, reaper })
    const settled = run.keep(command).then((ending) => {
      this.#owned.delete(row.id)
      this.#release(row.id, lock, isFinal(ending.status))
      return ending
    })
    const handle = { id: row.id, settled }
    this.#owned.set(row.id, { run, reaper, handle })
    this.#options.onOwn(handle)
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

  #requireOpen(): void {
    if (this.#isClosed)
      throw new TroupeError(msg`Troupe is shutting down.`, msg`Try again once dsh has restarted.`)
  }

  #lockPath(id: string): string {
    return join(this.#options.folder.locks, id)
  }
}

/** For a run with no owner: whether its host died while it was at work, and not already stopping. */
function hasCrashed(row: RunRow): boolean {
  return !isResting(row.status) && row.ending === null
}
