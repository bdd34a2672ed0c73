import { sep } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { msg } from '../../machines/base/message.ts'
import { hasCode, TroupeError } from '../base/errors.ts'
import { awakeNow } from '../base/stopwatch.ts'
import type { Processes, ProcessRow } from '../store/processes.ts'
import type { ProcessEntry, ProcessTable } from './process-table.ts'

export interface ReaperOptions {
  runId: string
  processes: Processes
  table: ProcessTable | null
  /** The time between SIGTERM and SIGKILL. */
  graceMs: number
}

const pollMs = 20
const killTimeoutMs = 3000
const hurriedGraceMs = 500

/**
 * Kills one run's processes and no others. A process is matched by its pid and start time, its process group,
 * or a marker in its environment.
 */
export class Reaper {
  readonly #options: ReaperOptions
  /**
   * The pids of the commands that this host started. Their process groups are safe to kill even after the
   * leader has exited.
   */
  readonly #started = new Set<number>()
  #graceMs: number

  constructor(options: ReaperOptions) {
    this.#options = options
    this.#graceMs = options.graceMs
  }

  get graceMs(): number {
    return this.#graceMs
  }

  get hasProcessTable(): boolean {
    return this.#options.table !== null
  }

  /** The prefix of the environment markers of an actor's processes or, with no actor, of the whole run's. */
  marker(actor?: string): string {
    return `troupe-${this.#options.runId}-${actor === undefined ? '' : `${actor}-`}`
  }

  /**
   * Shortens the wait before SIGKILL, even for sweeps in progress: dsh allows five seconds for its whole
   * shutdown.
   */
  hurry(): void {
    this.#graceMs = Math.min(this.#graceMs, hurriedGraceMs)
  }

  async track(actor: string, pid: number): Promise<void> {
    const { runId, processes, table } = this.#options
    this.#started.add(pid)
    processes.add(runId, { actor, pid, birth: (await table?.birthOf(pid)) ?? null })
  }

  /** Kills the actor's processes, or all the run's, and resolves once none is left. */
  async sweep(actor?: string): Promise<void> {
    const { runId, processes, table } = this.#options
    const commands = processes.of(runId).filter((command) => actor === undefined || command.actor === actor)
    if (table === null) this.#requireNoOrphans(commands)
    else await this.#end(table, commands, this.marker(actor))
    // First, since the database may fail for hours, and by then these pids may be another's.
    for (const { pid } of commands) this.#started.delete(pid)
    for (const { pid } of commands) processes.remove(runId, pid)
  }

  /**
   * The processes whose working directory is in the folder. They may not be Troupe's, so they are never
   * signalled.
   */
  async occupantsOf(folder: string): Promise<number[]> {
    const entries = (await this.#options.table?.list()) ?? []
    return entries.filter(({ cwd }) => `${cwd}${sep}`.startsWith(folder + sep)).map(({ pid }) => pid)
  }

  async #end(table: ProcessTable, commands: ProcessRow[], marker: string): Promise<void> {
    const isMarked = (entry: ProcessEntry): boolean => entry.markers.some((value) => value.startsWith(marker))
    const isCommand = ({ pid, birth }: ProcessEntry): boolean =>
      commands.some((command) => command.pid === pid && command.birth === birth)
    const groups = new Set(commands.map(({ pid }) => pid).filter((pid) => this.#started.has(pid)))
    const warned = new Set<number>()
    const began = awakeNow()

    for (;;) {
      const entries = (await table.list()).filter(({ pid }) => pid !== process.pid)
      for (const entry of entries) {
        if (entry.pid === entry.group && (isMarked(entry) || isCommand(entry))) groups.add(entry.group)
      }
      const alive = entries
        .filter((entry) => groups.has(entry.group) || isMarked(entry))
        .map(({ pid }) => pid)
      if (alive.length === 0) return

      const waitedMs = awakeNow() - began
      for (const pid of alive) {
        if (waitedMs >= this.#graceMs) signal(pid, 'SIGKILL')
        else if (!warned.has(pid)) signal(pid, 'SIGTERM')
        warned.add(pid)
      }
      if (waitedMs > this.#options.graceMs + killTimeoutMs) throw mayBeAlive(alive)
      await sleep(pollMs)
    }
  }

  /**
   * With no process table, a live pid from before a crash may have been reused. So it is reported, and not
   * killed.
   */
  #requireNoOrphans(commands: ProcessRow[]): void {
    const unknown = commands.map(({ pid }) => pid).filter((pid) => !this.#started.has(pid) && signal(pid, 0))
    if (unknown.length > 0) throw mayBeAlive(unknown)
  }
}

/** Returns whether the process exists. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name)
  } catch (error) {
    return !hasCode(error, 'ESRCH')
  }
}

function mayBeAlive(pids: number[]): TroupeError {
  return new TroupeError(
    msg`A process of this run may still be alive (pid ${pids.join(', ')}), and Troupe could not end it.`,
    msg`End it yourself if it is, then resume the run. Cancelling releases the run regardless.`,
  )
}
