import { isMachineSnapshot, type InspectionEvent } from 'xstate'
import type { Lifecycle } from '../../machines/lifecycle.ts'
import type { Transition } from '../store/transitions.ts'

/** Collects the changes of state in an actor tree, for the next save. */
export class Timeline {
  readonly #states = new WeakMap<object, string>()
  #unsaved: Transition[] = []

  readonly inspect = (inspected: InspectionEvent): void => {
    if (inspected.type !== '@xstate.snapshot' || !isMachineSnapshot(inspected.snapshot)) return
    const { actorRef, snapshot, event } = inspected
    const value = snapshot.value as Transition['value']
    const state = JSON.stringify(value)
    if (this.#states.get(actorRef) === state) return
    this.#states.set(actorRef, state)
    const { actor } = snapshot.context as Lifecycle
    this.#unsaved.push({ actor, chart: snapshot.machine.id, event: event.type, value, at: Date.now() })
  }

  take(): Transition[] {
    return this.#unsaved.splice(0)
  }
}
