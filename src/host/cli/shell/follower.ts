// Follows one run for the CLI: from asking a dsh for it, until it rests.
import { setTimeout as sleep } from 'node:timers/promises'
import { TroupeError } from '../../../actors/base/errors.ts'
import type { RunSummary } from '../../../actors/runs/catalog.ts'
import type { StartRequest } from '../../../actors/runs/start-queue.ts'
import type { Troupe } from '../../../actors/runs/troupe.ts'
import { verbatim } from '../../../machines/base/message.ts'
import { isResting } from '../../../machines/lifecycle/ending.ts'
import { OwnDsh, type OwnDshOptions } from './own-dsh.ts'
import { Progress } from './progress.ts'

const pollMs = 100
const bootMs = 90_000
/** A running dsh resumes or takes over a run within this, and so does one that reloads its config. */
const handOverMs = 10_000
/** A shell and a package manager may each pass on the same Ctrl-C. */
const sameInterruptMs = 2000

export class Follower {
  readonly #troupe: Troupe
  readonly #id: string
  readonly #dsh: OwnDsh
  #interruptedAt: number | undefined
  #progress: Progress | undefined
  #isReserved = false

  constructor(troupe: Troupe, options: Omit<OwnDshOptions, 'tell'>) {
    this.#troupe = troupe
    this.#id = options.runId
    this.#dsh = new OwnDsh({ ...options, tell: (text) => this.#tell(text) })
    process.on('SIGINT', () => {
      this.#interruptedAt ??= performance.now()
      if (performance.now() - this.#interruptedAt > sameInterruptMs) process.exit(1)
    })
  }

  get isInterrupted(): boolean {
    return this.#interruptedAt !== undefined
  }

  /** Resolves once the run exists. */
  async request(request: StartRequest): Promise<void> {
    const { startQueue, store } = this.#troupe
    this.#isReserved = request.isReserved
    const withdraw = startQueue.submit(this.#id, request)
    try {
      for (let deadline = performance.now() + bootMs; !this.isInterrupted; await sleep(pollMs)) {
        const state = startQueue.stateOf(this.#id)
        if (state === 'started') break
        if (state === 'planning') deadline = performance.now() + bootMs
        else if (performance.now() > deadline) throw this.#unanswered()
        else if (!this.#isServed()) this.#dsh.ensureRunning()
      }
    } finally {
      withdraw()
    }
    if (store.runs.get(this.#id) === undefined)
      throw new TroupeError(
        verbatim('It was stopped before the run began.'),
        verbatim('Nothing was started.'),
      )
    if (request.kind !== null) this.#tell(`Run ${this.#id} has started. Ctrl-C pauses it.`)
    this.#progress = new Progress(this.#troupe, this.#id, true)
  }

  /** Resolves once the run rests, or at Ctrl-C. With `keepsGoing`, a dsh is started whenever the run has none. */
  async follow({ keepsGoing, isQuiet = false }: { keepsGoing: boolean; isQuiet?: boolean }): Promise<void> {
    const { catalog, store, supervisor } = this.#troupe
    const progress = (this.#progress ??= new Progress(this.#troupe, this.#id, false))
    const queueResume = (): void => void store.runs.leaveRequest(this.#id, { type: 'RESUME' })
    try {
      for (let ownedAt = performance.now(); !this.isInterrupted; await sleep(pollMs)) {
        const run = catalog.summary(this.#id)
        if (!isQuiet) await progress.update()
        if (isResting(run.status) ? supervisor.hasOwner(this.#id) : !run.interrupted)
          ownedAt = performance.now()
        // Its owner may have finished between the two looks.
        else if (catalog.summary(this.#id).updatedAt !== run.updatedAt) continue
        else if (!awaitsHost(run)) return
        else if (!this.#isServed() && !this.#dsh.isRunning) {
          if (!keepsGoing) return
          this.#dsh.ensureRunning()
          if (catalog.row(this.#id).request === null) queueResume()
          ownedAt = performance.now()
        } else if (performance.now() - ownedAt > (run.resumeQueued ? bootMs : handOverMs)) {
          if (run.resumeQueued || !keepsGoing || this.#isServed() || catalog.row(this.#id).request) return
          queueResume()
        }
      }
    } finally {
      progress.end()
    }
  }

  /** `noticeMs` is how long its own dsh may need for `notify.command`. */
  async end(noticeMs: number): Promise<void> {
    const deadline = performance.now() + noticeMs
    const isDue = (): boolean => this.#troupe.store.dueNotices.serialOf(this.#id) !== undefined
    while (this.#dsh.isRunning && isDue() && performance.now() < deadline) await sleep(pollMs)
    await this.#dsh.stop()
  }

  #isServed(): boolean {
    return !this.#isReserved && this.#troupe.startQueue.isServed()
  }

  #tell(text: string): void {
    if (this.#progress === undefined) process.stderr.write(`${text}\n`)
    else this.#progress.tell(text)
  }

  #unanswered(): TroupeError {
    if (this.#dsh.isRunning) return this.#dsh.failure('did not take it')
    return new TroupeError(
      verbatim('A dsh is running, but did not take the run.'),
      verbatim('Restart that dsh, or stop it.'),
    )
  }
}

function awaitsHost({ status, stoppedBy, interrupted, resumeQueued }: RunSummary): boolean {
  return interrupted || resumeQueued || (status === 'paused' && stoppedBy === 'host')
}
