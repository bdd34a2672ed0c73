import { isMachineSnapshot, type AnyMachineSnapshot, type EventObject, type InspectionEvent } from 'xstate'
import type { Lifecycle } from '../../machines/lifecycle/states.ts'
import type { Transition } from '../store/transitions.ts'

export function transitionOf(snapshot: AnyMachineSnapshot, event: EventObject): Transition {
  const { actor } = snapshot.context as Lifecycle
  const value = snapshot.value as Transition['value']
  return { actor, chart: snapshot.machine.id, event: event.type, value, at: Date.now() }
}

/** Records the changes of state in an actor tree. */
export class Timeline {
  readonly #states = new WeakMap<object, string>()
  readonly #unsaved: Transition[] = []
  readonly #write: (transitions: Transition[]) => void

  constructor(write: (transitions: Transition[]) => void) {
    this.#write = write
  }

  readonly inspect = (inspected: InspectionEvent): void => {
    if (inspected.type !== '@xstate.snapshot' || !isMachineSnapshot(inspected.snapshot)) return
    const { actorRef, snapshot, event } = inspected
    const state = JSON.stringify(snapshot.value)
    if (this.#states.get(actorRef) === state) return
    this.#states.set(actorRef, state)
    this.#unsaved.push(transitionOf(snapshot, event))
    // XState tells an inspector last, so a change that starts no effect would miss its save.
    queueMicrotask(() => {
      try {
        this.flush()
      } catch {
        // Nothing depends on the timeline, and the next save will meet the same fault.
      }
    })
  }

  /** Called within a save, it shares that transaction. */
  flush(): void {
    if (this.#unsaved.length > 0) this.#write(this.#unsaved.splice(0))
  }
}
