import { isMachineSnapshot, type AnyMachineSnapshot, type StateValue } from 'xstate'
import { joined, msg, type Message } from '../../machines/base/message.ts'
import type { Ending, Status } from '../../machines/lifecycle/ending.ts'
import { lifecycleSchema } from '../../machines/lifecycle/states.ts'
import type { RunState } from '../store/runs.ts'

/** A run's state as the database shows it to other processes. */
export function stateOf(snapshot: AnyMachineSnapshot): RunState {
  const [status, ...steps] = pathOf(snapshot.value as StateValue)
  const children = Object.values(snapshot.children as Record<string, { getSnapshot(): unknown }>)
    .map((child) => child.getSnapshot())
    .filter(isMachineSnapshot)
    .map(
      (child) =>
        `${lifecycleSchema.parse(child.context).actor}: ${innermostState(child.value as StateValue)}`,
    )
  return {
    status: status as Status,
    ending: lifecycleSchema.parse(snapshot.context).ending,
    activity: children.length > 0 ? children.join(', ') : (steps.at(-1) ?? ''),
  }
}

export function endingLine({ status, reason, remedy }: Ending): Message {
  const headline = {
    paused: msg`Paused.`,
    failedClosed: msg`Failed closed.`,
    completed: msg`Completed.`,
    failed: msg`Failed.`,
    cancelled: msg`Cancelled.`,
  }
  return joined([joined([headline[status], reason]), remedy], '\n')
}

export function innermostState(value: StateValue): string {
  return pathOf(value).at(-1) ?? ''
}

function pathOf(value: StateValue | undefined): string[] {
  if (typeof value === 'object')
    return Object.entries(value).flatMap(([key, inner]) => [key, ...pathOf(inner)])
  return value ? [value] : []
}
