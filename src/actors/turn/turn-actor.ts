import { createActor, waitFor, type Actor, type SnapshotFrom } from 'xstate'
import { present } from '../../machines/base/present.ts'
import { failedClosed, type Ending } from '../../machines/lifecycle/ending.ts'
import type { Command } from '../../machines/lifecycle/states.ts'
import type { turnChart } from '../../machines/turn/chart.ts'
import { turnVersion, type TurnContext } from '../../machines/turn/context.ts'
import type { HostEvent } from '../../machines/turn/setup.ts'
import { stateOf } from '../runtime/describe.ts'
import { Timeline } from '../runtime/timeline.ts'
import type { Store } from '../store/store.ts'
import type { TaskRow } from '../store/tasks.ts'

type Snapshot = SnapshotFrom<typeof turnChart>

/** Runs a turn's chart, and keeps it on disk. After a fault it takes no more events, and nothing here throws. */
export class TurnActor {
  /** Never rejects. */
  readonly settled: Promise<Ending>
  readonly #settle: (ending: Ending) => void
  readonly #store: Store
  readonly #row: TaskRow
  readonly #timeline = new Timeline((moves) => this.#store.transitions.add({ taskId: this.#row.id }, moves))
  #actor: Actor<typeof turnChart> | undefined
  #unsaved: (() => void)[] = []
  #saved = ''
  #isAtRest = false
  #queue: Promise<unknown> = Promise.resolve()

  constructor(store: Store, row: TaskRow) {
    const { promise, resolve } = Promise.withResolvers<Ending>()
    this.settled = promise
    this.#settle = resolve
    this.#store = store
    this.#row = row
  }

  /** Undefined once the actor has come to rest. */
  get snapshot(): Snapshot | undefined {
    return this.#actor?.getSnapshot()
  }

  start(chart: typeof turnChart, input: TurnContext): void {
    const actor = createActor(chart, { input, inspect: this.#timeline.inspect })
    this.#actor = actor
    actor.subscribe({ error: (error) => this.halt(error), complete: () => this.#rest() })
    actor.start()
  }

  /** Resolves when the chart has dealt with the event. `event` is made when its turn comes. */
  ask(event: () => HostEvent): Promise<TurnContext | undefined> {
    const answer = this.#queue.then(async () => {
      await this.#ready()
      if (this.#actor === undefined) return undefined
      this.#actor.send(event())
      await this.#ready()
      this.save()
      return this.snapshot?.context
    })
    return (this.#queue = answer.catch((error: unknown) => {
      this.halt(error)
      return undefined
    }))
  }

  send(event: Command | Extract<HostEvent, { type: 'END' | 'FAIL' }>): void {
    this.#actor?.send(event)
  }

  /** A step's many small writes share one transaction with its snapshot, since each commit waits for the disk. */
  withNextSave(write: () => void): void {
    if (this.#actor !== undefined) this.#unsaved.push(write)
  }

  save(): void {
    if (this.#actor === undefined) return
    const snapshot = JSON.stringify(this.#actor.getPersistedSnapshot())
    if (snapshot === this.#saved && this.#unsaved.length === 0) return
    const { status, ending } = stateOf(this.#actor.getSnapshot())
    try {
      this.#store.db.transaction(() => {
        for (const write of this.#unsaved) write()
        this.#timeline.flush()
        this.#store.tasks.saveState({ ...this.#row, status, ending, snapshot, chartVersion: turnVersion })
      })
    } catch (error) {
      this.halt(error)
      throw error
    }
    this.#saved = snapshot
    this.#unsaved = []
  }

  /** For faults that the chart itself cannot be trusted to handle. The stored snapshot stays as it is. */
  halt(error: unknown): void {
    if (this.#isAtRest) return
    const ending = failedClosed(error)
    this.#stop(ending)
    try {
      this.#store.tasks.saveState({
        ...present(this.#store.tasks.get(this.#row.id)),
        turns: this.#row.turns,
        status: 'failedClosed',
        ending,
      })
    } catch {
      // The database may be the very thing that failed. The person still hears the cause.
    }
  }

  #rest(): void {
    // XState also reports the completion of an actor that was stopped.
    const ending = this.snapshot?.context.ending
    if (!ending) return
    try {
      this.save()
      this.#stop(ending)
    } catch {
      // The failed save has halted the turn.
    }
  }

  #stop(ending: Ending): void {
    const actor = this.#actor
    this.#actor = undefined
    this.#isAtRest = true
    actor?.stop()
    this.#settle(ending)
  }

  /** While the chart winds down, the host waits too: a summary must not land in a turn that has closed. */
  async #ready(): Promise<void> {
    if (this.#actor === undefined) return
    const isReady = (snapshot: Snapshot): boolean =>
      snapshot.matches('running') && !snapshot.hasTag('holding')
    // It rejects if the actor ends first, which leaves nothing to wait for.
    await waitFor(this.#actor, isReady).catch(() => {})
  }
}
