import { setTimeout as sleep } from 'node:timers/promises'
import { msg } from '../../machines/base/message.ts'
import { cancelledBy, pausedBy, type Command } from '../../machines/lifecycle/commands.ts'
import { isFinal, isResting, statusWords, type Asker } from '../../machines/lifecycle/ending.ts'
import { TroupeError } from '../base/errors.ts'
import { outageIn } from '../base/outage.ts'
import { settlesWithin } from '../base/wait.ts'
import type { RunHandle, Supervisor } from '../runtime/supervisor.ts'
import type { RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import type { Catalog } from './catalog.ts'

const otherOwnerTimeoutMs = 30_000
const pollMs = 100

/** Pauses, resumes and cancels runs, whichever process owns them. */
export class Controls {
  readonly #store: Store
  readonly #supervisor: Supervisor
  readonly #catalog: Catalog

  constructor(store: Store, supervisor: Supervisor, catalog: Catalog) {
    this.#store = store
    this.#supervisor = supervisor
    this.#catalog = catalog
  }

  pause(id: string, by: Asker): Promise<void> {
    return this.#stop(id, pausedBy(by))
  }

  async cancel(id: string, by: Asker): Promise<void> {
    // A model may extend what it has cancelled, which would undo the pause.
    if (by === 'model') requireNoPersonsStop(this.#unfinished(id), 'cancel')
    return this.#stop(id, cancelledBy(by))
  }

  /** Resumes the run in this process. */
  async resume(id: string, by: Asker): Promise<RunHandle> {
    const allowed = (row: RunRow): true => {
      if (by === 'model') requireNoPersonsStop(row, 'resume')
      return true
    }
    allowed(this.#unfinished(id))
    const handle = await this.#supervisor.command(id, { type: 'RESUME' }, allowed)
    const { request } = this.#unfinished(id)
    if (handle === undefined) throw alreadyRunning(id)
    if (request !== null) this.#store.runs.clearRequest(id, request)
    this.#store.runs.setCrashes(id, 0)
    return handle
  }

  /** Leaves the run for a web host to resume. It also lifts a person's pause. */
  queueResume(id: string): void {
    const { ending } = this.#unfinished(id)
    if (ending === null && this.#supervisor.hasOwner(id)) throw alreadyRunning(id)
    this.#store.runs.leaveRequest(id, { type: 'RESUME' })
  }

  /** Waits for the run to rest, but not for ever if another process owns it. */
  async #stop(id: string, asked: Command): Promise<void> {
    const { runs } = this.#store
    this.#unfinished(id)
    // Left first, so that it holds whoever owns the run, even if this process dies now.
    let command: Command
    try {
      command = runs.leaveRequest(id, asked)
    } catch (error) {
      // The run's owner keeps a request that the database cannot take, and saves it once the outage is over.
      const handle = outageIn(error) && this.#supervisor.tell(id, asked)
      if (handle === undefined) throw error
      await settlesWithin(handle.settled, otherOwnerTimeoutMs)
      return
    }
    const deadline = performance.now() + otherOwnerTimeoutMs
    const isUnanswered = ({ status, request }: RunRow): boolean => !isResting(status) || request !== null
    do {
      const handle = await this.#supervisor.command(id, command, isUnanswered)
      if (handle !== undefined) runs.clearRequest(id, command)
      await handle?.settled
      const { status, request } = this.#catalog.row(id)
      if (handle !== undefined || isFinal(status) || (isResting(status) && request === null)) return
      await sleep(pollMs)
    } while (performance.now() < deadline)
  }

  #unfinished(id: string): RunRow {
    const row = this.#catalog.row(id)
    if (!isFinal(row.status)) return row
    throw new TroupeError(
      msg`Run ${id} is already ${statusWords[row.status]}.`,
      msg`Show it to see the result, or start a new run.`,
    )
  }
}

function requireNoPersonsStop({ id, ending, request }: RunRow, verb: 'resume' | 'cancel'): void {
  const isStopped = ending?.by === 'person' && request?.type !== 'RESUME'
  if (!isStopped && !(request !== null && request.type !== 'RESUME' && request.by === 'person')) return
  const isCancelled = request?.type === 'CANCEL' || ending?.status === 'cancelled' || ending?.wasCancelled
  throw new TroupeError(
    isCancelled
      ? msg`A person cancelled run ${id}, and only a person can ${verb} it.`
      : msg`A person paused run ${id}, and only a person can ${verb} it.`,
    msg`Ask them to use \`/troupe ${verb} ${id}\` or \`troupe ${verb} ${id}\`.`,
  )
}

function alreadyRunning(id: string): TroupeError {
  return new TroupeError(msg`Run ${id} is already running in a dsh.`, msg`Show it to follow its progress.`)
}
