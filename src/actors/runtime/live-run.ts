import { createActor, type Actor, type AnyStateMachine } from 'xstate'
import { present } from '../../machines/base/present.ts'
import { failedClosed, isResting, type Ending } from '../../machines/lifecycle/ending.ts'
import type { Command } from '../../machines/lifecycle/states.ts'
import { reasonOf, TroupeError } from '../base/errors.ts'
import type { RunRow } from '../store/runs.ts'
import { endingLine, stateOf } from './describe.ts'
import { InFlight } from './in-flight.ts'
import { quiet } from './lifecycle-effects.ts'
import { restorePoint, type RestorePoint } from './restore.ts'
import type { RunScope } from './run-scope.ts'
import type { Workflow } from './runnable.ts'
import { Timeline } from './timeline.ts'

export type Surroundings = Pick<RunScope, 'store' | 'folder' | 'ports' | 'reaper'>

/** The most live time that a crash can leave uncharged. */
const chargeEveryMs = 5000

/** A run that this process owns, from when its actor starts until it comes to rest. */
export class LiveRun {
  /** Never rejects. When it resolves, the run has no effect and no process left, or has failed closed. */
  readonly settled: Promise<Ending>
  readonly scope: RunScope
  readonly #row: RunRow
  readonly #workflow: Workflow
  readonly #settle: (ending: Ending) => void
  readonly #timeline = new Timeline((moves) =>
    this.scope.store.transitions.add({ runId: this.#row.id }, moves),
  )
  readonly #since = performance.now()
  #chargedAt = this.#since
  #actor: Actor<AnyStateMachine> | undefined
  #saved = ''
  #isHalted = false

  constructor(row: RunRow, workflow: Workflow, surroundings: Surroundings) {
    const { promise, resolve } = Promise.withResolvers<Ending>()
    this.settled = promise
    this.#settle = resolve
    this.#row = row
    this.#workflow = workflow
    this.scope = {
      ...surroundings,
      runId: row.id,
      inFlight: new InFlight(),
      save: () => this.#save(),
      send: (command) => this.send(command),
      log: (text) => surroundings.store.events.add(row.id, text),
      activeMs: () => row.activeMs + performance.now() - this.#since,
    }
  }

  /** False once the run is on its way to rest. */
  get isWorking(): boolean {
    return this.#actor !== undefined && stateOf(this.#actor.getSnapshot()).ending === null
  }

  begin(): void {
    this.#guarded(() => this.#start(undefined))
  }

  restore(command: Command): void {
    this.#guarded(() => this.#start(this.#restorePoint(command), command))
  }

  /** The command is on disk when this returns, or the run has stopped. */
  send(command: Command): void {
    if (this.#actor === undefined) return
    this.#guarded(() => {
      this.#actor?.send(command)
      this.#save()
    })
  }

  chargeTime(): void {
    if (this.#actor === undefined || performance.now() - this.#chargedAt < chargeEveryMs) return
    // Each try at a locked database holds up the whole of dsh, so there is no second one.
    this.#guarded(() => this.#charge())
  }

  #restorePoint(command: Command): RestorePoint {
    try {
      return restorePoint(this.#workflow, present(this.scope.store.runs.snapshot(this.#row.id)))
    } catch (error) {
      // Releasing a run needs nothing from its snapshot.
      if (command.type !== 'CANCEL') throw error
      return { value: 'failedClosed', context: this.#workflow.newContext(this.#row.spec) }
    }
  }

  #start(point: RestorePoint | undefined, command?: Command): void {
    const machine = this.#workflow.provide(this.scope, this.#row.spec)
    const input = point?.context ?? this.#workflow.newContext(this.#row.spec)
    const actor = createActor(machine, {
      input,
      snapshot: point && machine.resolveState(point),
      inspect: this.#timeline.inspect,
    })
    this.#actor = actor
    actor.subscribe({ error: (error) => this.#halt(error) })
    actor.start()
    if (command !== undefined) actor.send(command)
    actor.subscribe({ next: () => this.#guarded(() => this.#restIfDone()), error: () => {} })
    this.#save()
    this.#restIfDone()
  }

  #restIfDone(): void {
    if (this.#actor === undefined) return
    const { status, ending } = stateOf(this.#actor.getSnapshot())
    if (!isResting(status)) return
    this.scope.store.db.transaction(() => {
      this.#save()
      this.scope.log(endingLine(present(ending)))
    })
    this.#stop()
    this.#settle(present(ending))
  }

  #save(): void {
    // A stopped actor's snapshot has lost its children, and must not replace the last good one.
    if (this.#actor === undefined) return
    const { store, runId } = this.scope
    const snapshot = JSON.stringify(this.#actor.getPersistedSnapshot())
    if (snapshot === this.#saved) return
    const state = stateOf(this.#actor.getSnapshot())
    try {
      store.db.transaction(() => {
        store.runs.saveSnapshot(runId, { snapshot, chartVersion: this.#workflow.version })
        store.runs.saveState(runId, state)
        this.#timeline.flush()
        this.#charge()
      })
      this.#saved = snapshot
    } catch (error) {
      const unsaved = new TroupeError(
        `The run stopped because its state could not be saved. ${reasonOf(error)}`,
        `${error instanceof TroupeError ? error.remedy : 'Fix the cause.'} A resume carries on from the last save.`,
      )
      this.#halt(unsaved)
      throw unsaved
    }
  }

  #charge(): void {
    const now = performance.now()
    this.scope.store.runs.addActiveTime(this.#row.id, now - this.#chargedAt)
    this.#chargedAt = now
  }

  #guarded(work: () => void): void {
    try {
      work()
    } catch (error) {
      this.#halt(error)
    }
  }

  /** For faults that the chart itself cannot be trusted to handle. The stored snapshot stays as it is. */
  #halt(error: unknown): void {
    if (this.#isHalted) return
    this.#isHalted = true
    this.#stop()
    const ending = failedClosed(error)
    void quiet(this.scope)
      .finally(() => {
        this.scope.store.runs.saveState(this.#row.id, { status: 'failedClosed', ending, activity: '' })
        this.scope.log(endingLine(ending))
      })
      // The database may be the very thing that failed. Whoever waits for the run still hears the cause.
      .catch(() => {})
      .then(() => this.#settle(ending))
  }

  #stop(): void {
    const actor = this.#actor
    this.#actor = undefined
    actor?.stop()
  }
}
