import type { Conversation } from '../ports.ts'
import { checkpointKeyIn } from './archiving.ts'
import type { Surroundings } from './scope.ts'

/** A fork starts with its parent's checkpoint and latest effort, and so needs what Troupe knows of both. */
export function inherit(
  { store, settings }: Surroundings,
  sessionId: string,
  parentId: string,
  conversation: Conversation,
): void {
  const key = checkpointKeyIn(conversation.read().exchanges)
  if (key !== undefined) store.archive.copyBehind(key, sessionId)

  const dial = store.sessions.dial(parentId)
  const { effort } = conversation.caller().route
  if (dial !== null && !dial.isUsers && effort === settings.turn.adaptiveEffort)
    store.sessions.setDial(sessionId, { ...dial, sent: effort })
}
