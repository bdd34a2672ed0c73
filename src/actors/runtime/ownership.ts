import { dirname } from 'node:path'
import type { Command } from '../../machines/lifecycle/commands.ts'
import type { Ending } from '../../machines/lifecycle/ending.ts'
import { outageIn, type Outage } from '../base/outage.ts'
import type { RunRow } from '../store/runs.ts'
import { requireRoom } from '../workspace/disk.ts'
import { ActiveTime } from './active-time.ts'
import { stateOf } from './describe.ts'
import { ownRun, type OwnedRun, type RunServices } from './owned-run.ts'
import { readRunSpec } from './run-spec.ts'
import type { Runnable } from './runnable.ts'
import { newBackoff, Waits } from './waits.ts'

/** Keeps one run going until it rests. When an outage halts its actor, it waits, and restores the last save. */
export class Ownership {
  readonly waits: Waits
  readonly #row: RunRow
  readonly #workflow: Runnable
  readonly #services: RunServices
  readonly #time: ActiveTime
  /** Kept, because an outage may have prevented their save. */
  readonly #stops: Command[] = []
  #run: OwnedRun | undefined
  #wake = new AbortController()
  #isLastTry = false

  constructor(row: RunRow, workflow: Runnable, services: RunServices) {
    const { store } = services
    this.#row = row
    this.#workflow = workflow
    this.#services = services
    this.#time = new ActiveTime(store.runs, row)
    this.waits = new Waits({
      runId: row.id,
      store,
      time: this.#time,
      limitMs: readRunSpec(row.spec).maxWaitMs,
    })
  }

  get isStopping(): boolean {
    const snapshot = this.#run?.actor.snapshot
    if (snapshot !== undefined) return stateOf(snapshot).ending !== null
    return this.#run?.outage() === undefined || this.#stops.length > 0
  }

  /** With no command, the run is new. Its actor has started when this returns. Never rejects. */
  async keep(command?: Command): Promise<Ending> {
    let backoff = newBackoff('run')
    let progress = 0
    if (command !== undefined && command.type !== 'RESUME') this.#stops.push(command)
    for (let [first, ...rest]: (Command | undefined)[] = [command]; ;) {
      this.#wake = new AbortController()
      const run = ownRun(this.#row, this.#workflow, {
        ...this.#services,
        time: this.#time,
        waits: this.waits,
        send: (sent) => this.send(sent),
      })
      this.#run = run
      run.start(first)
      for (const stop of rest) if (stop !== undefined) run.actor.send(stop)
      const ending = await run.actor.settled

      let outage = run.outage()
      if (outage === undefined || this.#isLastTry) return ending
      // An outage that follows progress is a new one.
      const recorded = this.#progress()
      if (recorded > progress) [backoff, progress] = [newBackoff('run'), recorded]
      while (outage !== undefined && !this.#wake.signal.aborted) {
        const pause = await this.waits.delay(backoff, outage, this.#wake.signal).catch(() => undefined)
        if (pause !== undefined) this.stopForGood(pause)
        outage = await this.#lastingOutage()
      }
      this.waits.end('run')
      ;[first = { type: 'RESUME' }, ...rest] = this.#stops
    }
  }

  send(command: Command): void {
    if (command.type !== 'RESUME') this.#stops.push(command)
    if (this.#run?.actor.snapshot === undefined) this.#wake.abort()
    else this.#run.actor.send(command)
  }

  /** Stops the run, and waits for no outage on the way. */
  stopForGood(command: Command): void {
    this.#isLastTry = true
    this.send(command)
  }

  chargeTime(): void {
    const actor = this.#run?.actor
    if (actor?.snapshot !== undefined && this.#time.isDue) actor.haltOnError(() => this.#time.charge())
  }

  /** How many steps are on record, or 0 while that cannot be read. */
  #progress(): number {
    const { effects, measurements } = this.#services.store
    try {
      return effects.count(this.#row.id) + measurements.count(this.#row.id)
    } catch {
      return 0
    }
  }

  /** Any other fault is left for the restored actor to meet. */
  async #lastingOutage(): Promise<Outage | undefined> {
    const { store, folder } = this.#services
    const { commonDir } = readRunSpec(this.#row.spec).workspace.repository
    try {
      await requireRoom(folder.worktrees, dirname(folder.database), commonDir)
      store.runs.touch(this.#row.id)
      return undefined
    } catch (error) {
      return outageIn(error)
    }
  }
}
