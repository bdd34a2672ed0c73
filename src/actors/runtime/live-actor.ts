import {
  createActor,
  waitFor,
  type Actor,
  type AnyStateMachine,
  type EventFromLogic,
  type SnapshotFrom,
} from 'xstate'
import { present } from '../../machines/base/present.ts'
import { failedClosed, isResting, type Ending } from '../../machines/lifecycle/ending.ts'
import type { Lifecycle } from '../../machines/lifecycle/states.ts'
import type { RunState } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import type { Owner } from '../store/transitions.ts'
import { stateOf } from './describe.ts'
import { InFlight } from './in-flight.ts'
import { Timeline } from './timeline.ts'

/** How one run or one turn is stored. */
export interface Persistence {
  /** Whose timeline the transitions go to. */
  owner: Owner
  /** Called within a save's transaction. */
  save: (snapshot: string, state: RunState) => void
  /** Called within the last save's transaction. */
  saveEnding?: (ending: Ending) => void
  /** Records that the actor has halted. It must leave the stored snapshot as it is. */
  saveHalt: (ending: Ending, error: unknown) => Promise<void> | void
  /** Words the error of a save that failed. */
  explainFailedSave?: (error: unknown) => Error
}

export interface Start<Chart extends AnyStateMachine> {
  chart: Chart
  context: Lifecycle
  /** For a restore: the resting state to start in, and the event that takes the chart out of it. */
  from?: { value: string; event: EventFromLogic<Chart> }
}

/**
 * Runs a chart and keeps it on disk, from its start until it comes to rest. A fault that the chart cannot
 * handle halts the actor as `failedClosed`. Once it has rested or halted, every method does nothing.
 */
export class LiveActor<Chart extends AnyStateMachine = AnyStateMachine> {
  /** Never rejects. */
  readonly settled: Promise<Ending>
  readonly inFlight = new InFlight()
  readonly #settle: (ending: Ending) => void
  readonly #store: Store
  readonly #persistence: Persistence
  readonly #timeline: Timeline
  #actor: Actor<AnyStateMachine> | undefined
  #pendingWrites: (() => void)[] = []
  #savedSnapshot = ''
  #hasEnded = false

  constructor(store: Store, persistence: Persistence) {
    const { promise, resolve } = Promise.withResolvers<Ending>()
    this.settled = promise
    this.#settle = resolve
    this.#store = store
    this.#persistence = persistence
    this.#timeline = new Timeline((transitions) => store.transitions.add(persistence.owner, transitions))
  }

  /** Undefined unless the actor is live. */
  get snapshot(): SnapshotFrom<Chart> | undefined {
    return this.#actor?.getSnapshot() as SnapshotFrom<Chart> | undefined
  }

  /** `prepare` may throw, which halts the actor. */
  start(prepare: () => Start<Chart>): void {
    this.haltOnError(() => {
      const { chart, context, from } = prepare()
      const actor = createActor<AnyStateMachine>(chart, {
        input: context,
        snapshot: from && chart.resolveState({ value: from.value, context }),
        inspect: this.#timeline.inspect,
      })
      this.#actor = actor
      actor.subscribe({ error: (error) => this.halt(error) })
      actor.start()
      if (from !== undefined) actor.send(from.event)
      // Not before the event: a restored actor starts in a resting state.
      actor.subscribe({ next: () => this.haltOnError(() => this.#endIfResting()), error: () => {} })
      this.save()
      this.#endIfResting()
    })
  }

  /** When this returns, what the event changed is on disk, or the actor has halted. */
  send(event: EventFromLogic<Chart>): void {
    this.haltOnError(() => {
      this.#actor?.send(event)
      this.save()
    })
  }

  /** Resolves once the snapshot passes the test, or the actor has ended. */
  async until(test: (snapshot: SnapshotFrom<Chart>) => boolean): Promise<void> {
    if (this.#actor === undefined) return
    await waitFor(this.#actor, (snapshot) => test(snapshot as SnapshotFrom<Chart>)).catch(() => {})
  }

  /** Lets small writes share the next save's transaction, since each commit waits for the disk. */
  withNextSave(write: () => void): void {
    if (this.#actor !== undefined) this.#pendingWrites.push(write)
  }

  /** Saves the snapshot of the whole actor tree. If that fails, the actor halts and this throws. */
  save(): void {
    // A stopped actor's snapshot has lost its children, and must not replace the last good one.
    if (this.#actor === undefined) return
    const snapshot = JSON.stringify(this.#actor.getPersistedSnapshot())
    if (snapshot === this.#savedSnapshot && this.#pendingWrites.length === 0) return
    const state = stateOf(this.#actor.getSnapshot())
    try {
      this.#store.db.transaction(() => {
        this.#persistence.save(snapshot, state)
        for (const write of this.#pendingWrites) write()
        this.#timeline.flush()
      })
    } catch (error) {
      const explained = this.#persistence.explainFailedSave?.(error) ?? error
      this.halt(explained)
      throw explained
    }
    this.#savedSnapshot = snapshot
    this.#pendingWrites = []
  }

  haltOnError(work: () => void): void {
    try {
      work()
    } catch (error) {
      this.halt(error)
    }
  }

  halt(error: unknown): void {
    if (this.#hasEnded) return
    this.#stop()
    const ending = failedClosed(error)
    const record = async (): Promise<void> => this.#persistence.saveHalt(ending, error)
    // The database may be the very thing that failed. Whoever waits for the actor still hears the cause.
    void record()
      .catch(() => {})
      .then(() => this.#settle(ending))
  }

  #endIfResting(): void {
    if (this.#actor === undefined) return
    const { status, ending } = stateOf(this.#actor.getSnapshot())
    if (!isResting(status)) return
    const { saveEnding } = this.#persistence
    if (saveEnding !== undefined) this.withNextSave(() => saveEnding(present(ending)))
    this.save()
    this.#stop()
    this.#settle(present(ending))
  }

  #stop(): void {
    const actor = this.#actor
    this.#actor = undefined
    this.#hasEnded = true
    actor?.stop()
  }
}
