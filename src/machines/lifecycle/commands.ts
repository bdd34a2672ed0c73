import { msg, type Message } from '../base/message.ts'
import type { Asker, Requester } from './ending.ts'

export type Command =
  | { type: 'CANCEL'; by: Requester; reason: Message }
  | { type: 'PAUSE'; by: Requester; reason: Message; remedy?: Message }
  | { type: 'RESUME' }

export const hostStopped: Command = {
  type: 'PAUSE',
  by: 'host',
  reason: msg`dsh shut down or reloaded Troupe.`,
}

/** Whether a request takes the place of one that has not been obeyed yet. Only a person leaves a RESUME. */
export function replacesRequest(later: Command, earlier: Command): boolean {
  if (earlier.type === 'RESUME') return true
  if (earlier.by !== 'person')
    return earlier.type === 'PAUSE' || later.type === 'RESUME' || later.by === 'person'
  return earlier.type === 'PAUSE' && (later.type === 'RESUME' || later.by === 'person')
}

export function pausedBy(by: Asker): Command {
  return { type: 'PAUSE', by, reason: by === 'person' ? msg`A person paused it.` : msg`The agent paused it.` }
}

export function cancelledBy(by: Asker): Command {
  return {
    type: 'CANCEL',
    by,
    reason: by === 'person' ? msg`A person cancelled it.` : msg`The agent cancelled it.`,
  }
}
