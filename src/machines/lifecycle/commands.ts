import type { Asker, Requester } from './ending.ts'

export type Command =
  | { type: 'CANCEL'; by: Requester; reason: string }
  | { type: 'PAUSE'; by: Requester; reason: string; remedy?: string }
  | { type: 'RESUME' }

export const hostStopped: Command = { type: 'PAUSE', by: 'host', reason: 'dsh shut down or reloaded Troupe.' }

/** Whether a request takes the place of one that has not been obeyed yet. Only a person leaves a RESUME. */
export function replacesRequest(later: Command, earlier: Command): boolean {
  if (earlier.type === 'RESUME') return true
  if (earlier.by !== 'person')
    return earlier.type === 'PAUSE' || later.type === 'RESUME' || later.by === 'person'
  return earlier.type === 'PAUSE' && (later.type === 'RESUME' || later.by === 'person')
}

const capitalized = { person: 'A person', model: 'The agent' }

export function pausedBy(by: Asker): Command {
  return { type: 'PAUSE', by, reason: `${capitalized[by]} paused it.` }
}

export function cancelledBy(by: Asker): Command {
  return { type: 'CANCEL', by, reason: `${capitalized[by]} cancelled it.` }
}
