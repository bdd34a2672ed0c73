import { transition, type AnyEventObject, type AnyMachineSnapshot } from 'xstate'
import { present } from '../../machines/base/present.ts'
import { isResting } from '../../machines/lifecycle/ending.ts'
import type { Store } from '../store/store.ts'
import { stateOf } from './describe.ts'
import { restorePoint } from './restore.ts'
import type { Runnable } from './runnable.ts'
import { transitionOf } from './timeline.ts'

/**
 * Sends an event to a finished run, and stores the state that its chart goes to. That must be a resting
 * state, because no actor is started. So the change can share a transaction with the checks that allow it.
 */
export function sendToFinishedRun(store: Store, workflow: Runnable, id: string, event: AnyEventObject): void {
  const { chart, version: chartVersion } = workflow
  const before = chart.resolveState(
    restorePoint(workflow, present(store.runs.snapshot(id))),
  ) as AnyMachineSnapshot
  const [after] = transition(chart, before, event) as [AnyMachineSnapshot, unknown]
  const state = stateOf(after)
  if (!before.can(event) || !isResting(state.status))
    throw new Error(`The ${chart.id} chart does not rest after ${event.type}.`)
  store.runs.saveSnapshot(id, { snapshot: JSON.stringify(chart.getPersistedSnapshot(after)), chartVersion })
  store.runs.saveState(id, state)
  store.transitions.add({ runId: id }, [transitionOf(after, event)])
  store.events.add(id, present(state.ending).reason)
}
