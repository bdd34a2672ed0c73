import { setImmediate as nextTurn } from 'node:timers/promises'
import { msg } from '../../machines/base/message.ts'
import type { Command } from '../../machines/lifecycle/commands.ts'
import { isFinal, isResting } from '../../machines/lifecycle/ending.ts'
import { outageIn } from '../base/outage.ts'
import type { RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import type { RunHandle, Supervisor } from './supervisor.ts'

export interface RunMonitorOptions {
  /** Whether to resume, at boot, the runs of this kind that a crash or a shutdown interrupted. */
  autoResume: (kind: string) => Promise<boolean> | boolean
  /** Resume the runs that `troupe resume` has queued, and take over those whose host dies. */
  takesQueue: boolean
  /** A dsh that the CLI has started for one run takes only that from the queue. */
  onlyRun?: string
  onPoll?: () => void
  onResume: (handle: RunHandle) => void
  onError: (error: unknown) => void
}

const crashLimit = 3
const pollMs = 250
const orphanCheckMs = 2000

/** Recovers the runs that a crash left behind, then polls for the commands that other processes leave. */
export class RunMonitor {
  readonly #supervisor: Supervisor
  readonly #store: Store
  readonly #options: RunMonitorOptions
  #timer: NodeJS.Timeout | undefined
  #isStopped = false
  #orphansCheckedAt = performance.now()
  /** The runs whose recovery an outage has cut off. */
  readonly #unrecovered = new Set<string>()

  constructor(supervisor: Supervisor, store: Store, options: RunMonitorOptions) {
    this.#supervisor = supervisor
    this.#store = store
    this.#options = options
  }

  /** Resolves once orphans are ended and interrupted runs are under way. Never rejects. */
  async start(): Promise<void> {
    await this.#each(
      () => this.#store.runs.unfinished(),
      (row) => this.#recover(row),
    )
    this.#schedule()
  }

  stop(): void {
    this.#isStopped = true
    clearTimeout(this.#timer)
  }

  async #recover(row: RunRow): Promise<void> {
    this.#unrecovered.delete(row.id)
    try {
      await this.#pauseAndResume(row)
    } catch (error) {
      if (outageIn(error) !== undefined) this.#unrecovered.add(row.id)
      throw error
    }
  }

  async #pauseAndResume({ id, status, crashes }: RunRow): Promise<void> {
    if (!isResting(status) && !this.#supervisor.owns(id)) {
      const pause = crashPause(crashes + 1)
      const orphaned = (row: RunRow): boolean => !isResting(row.status)
      await (
        await this.#supervisor.command(id, pause, orphaned)
      )?.settled
    }
    const interrupted = (row: RunRow): boolean =>
      row.ending?.status === 'paused' && row.ending.by === 'host' && row.request === null
    const row = this.#store.runs.get(id)
    if (row === undefined || !interrupted(row) || !(await this.#options.autoResume(row.kind))) return
    const handle = await this.#supervisor.command(id, { type: 'RESUME' }, interrupted)
    if (handle !== undefined) this.#options.onResume(handle)
  }

  #schedule(): void {
    if (this.#isStopped) return
    const tick = (): RunRow[] => {
      this.#supervisor.chargeTime()
      this.#options.onPoll?.()
      return this.#store.runs.withRequests()
    }
    const poll = (): void =>
      void this.#each(tick, (row) => this.#deliverRequest(row))
        .then(() => this.#takeOverOrphans())
        .then(() => this.#schedule())
    this.#timer = setTimeout(poll, pollMs).unref()
  }

  /** Takes over the runs of another host that has died. */
  async #takeOverOrphans(): Promise<void> {
    if (!this.#options.takesQueue || performance.now() - this.#orphansCheckedAt < orphanCheckMs) return
    this.#orphansCheckedAt = performance.now()
    const isOrphan = ({ id, status }: RunRow): boolean =>
      (!isResting(status) || this.#unrecovered.has(id)) && !this.#supervisor.hasOwner(id)
    await this.#each(
      () => this.#store.runs.unfinished().filter(isOrphan),
      (row) => this.#recover(row),
    )
  }

  async #deliverRequest({ id, status, request }: RunRow): Promise<void> {
    if (request === null) return
    const { runs } = this.#store
    if (isFinal(status)) return runs.clearRequest(id, request)
    const isResume = request.type === 'RESUME'
    const isTaken = this.#options.takesQueue || this.#options.onlyRun === id
    if (isResume && (!isTaken || this.#supervisor.hasOwner(id))) return

    const handle = await this.#supervisor.command(id, request, (row) => row.request?.type === request.type)
    if (handle === undefined) return
    runs.clearRequest(id, request)
    if (!isResume) return
    runs.setCrashes(id, 0)
    this.#options.onResume(handle)
  }

  /** One run's trouble is reported, and does not keep the others waiting. */
  async #each(list: () => RunRow[], work: (row: RunRow) => Promise<void>): Promise<void> {
    const report = (error: unknown): void => {
      if (!this.#isStopped) this.#options.onError(error)
    }
    const begun: Promise<void>[] = []
    try {
      for (const row of list()) {
        // Taking a run over waits for the disk several times, and dsh must be able to work in between.
        if (begun.length > 0) await nextTurn()
        if (!this.#isStopped) begun.push(work(row).catch(report))
      }
    } catch (error) {
      report(error)
    }
    await Promise.all(begun)
  }
}

function crashPause(crashes: number): Command {
  if (crashes < crashLimit)
    return { type: 'PAUSE', by: 'host', reason: msg`Its dsh stopped without warning.` }
  const reason = msg`Its dsh crashed ${crashes} times with no progress between, so it no longer resumes by itself.`
  return { type: 'PAUSE', by: 'troupe', reason }
}
