import { isMachineSnapshot, type AnyMachineSnapshot, type StateValue } from 'xstate'
import type { Ending, Status } from '../../machines/lifecycle/ending.ts'
import { lifecycleSchema } from '../../machines/lifecycle/states.ts'
import type { RunState } from '../store/runs.ts'

/** A run's state as the database shows it to other processes. */
export function stateOf(snapshot: AnyMachineSnapshot): RunState {
  const [status, ...steps] = pathOf(snapshot)
  const children = Object.values(snapshot.children as Record<string, { getSnapshot(): unknown }>)
    .map((child) => child.getSnapshot())
    .filter(isMachineSnapshot)
    .map((child) => `${lifecycleSchema.parse(child.context).actor}: ${pathOf(child).at(-1)}`)
  return {
    status: status as Status,
    ending: lifecycleSchema.parse(snapshot.context).ending,
    activity: children.length > 0 ? children.join(', ') : (steps.at(-1) ?? ''),
  }
}

export function endingLine({ status, reason, remedy }: Ending): string {
  const headline = {
    paused: 'Paused',
    failedClosed: 'Failed closed',
    completed: 'Completed',
    failed: 'Failed',
    cancelled: 'Cancelled',
  }
  return [`${headline[status]}. ${reason}`, remedy].filter(Boolean).join('\n')
}

function pathOf(snapshot: AnyMachineSnapshot): string[] {
  const walk = (value: StateValue | undefined): string[] =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) => [key, ...walk(inner)])
      : value
        ? [value]
        : []
  return walk(snapshot.value as StateValue)
}
