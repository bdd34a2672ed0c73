import type { Conversation } from '../base/ports.ts'
import { checkpointKeyIn } from './archiving.ts'
import type { TurnServices } from './scope.ts'

/**
 * A fork starts with its parent's checkpoint and latest effort, so it needs the parent's archive and effort
 * state.
 */
export function inherit(
  { store, settings }: TurnServices,
  sessionId: string,
  parentId: string,
  conversation: Conversation,
): void {
  const key = checkpointKeyIn(conversation.read().exchanges)
  if (key !== undefined) store.archive.copyBehind(key, sessionId)

  const effortState = store.sessions.effortState(parentId)
  const { effort } = conversation.caller().route
  if (effortState !== null && !effortState.isUsers && effort === settings.turn.adaptiveEffort)
    store.sessions.setEffortState(sessionId, { ...effortState, sent: effort })
}
