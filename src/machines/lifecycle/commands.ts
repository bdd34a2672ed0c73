import type { Asker, Requester } from './ending.ts'

export type Command =
  | { type: 'CANCEL'; by: Requester; reason: string }
  | { type: 'PAUSE'; by: Requester; reason: string }
  | { type: 'RESUME' }

export const hostStopped: Command = { type: 'PAUSE', by: 'host', reason: 'dsh shut down or reloaded Troupe.' }

const capitalized = { person: 'A person', model: 'The agent' }

export function pausedBy(by: Asker): Command {
  return { type: 'PAUSE', by, reason: `${capitalized[by]} paused it.` }
}

export function cancelledBy(by: Asker): Command {
  return { type: 'CANCEL', by, reason: `${capitalized[by]} cancelled it.` }
}
