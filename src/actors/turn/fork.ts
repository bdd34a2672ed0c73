// A fork starts with its parent's checkpoint and latest effort, so it needs the parent's archive and effort state.
// It works on the same files, so it has the same open defects.
import type { Exchange } from '../../machines/turn/cut.ts'
import type { Conversation } from '../base/ports.ts'
import type { Store } from '../store/store.ts'
import { behindSummaries, checkpointKeyIn } from './archiving.ts'
import type { TurnServices } from './scope.ts'

/** Newer hosts do not say whose fork a session is, and then its checkpoint tells. */
export function inherit(
  { store, settings }: TurnServices,
  sessionId: string,
  knownParentId: string | undefined,
  conversation: Conversation,
): void {
  const ownerId = inheritArchive(store, sessionId, conversation.read().exchanges)
  const parentId = knownParentId ?? ownerId ?? ''
  store.sessions.setDefects(sessionId, store.sessions.defects(parentId))
  const effortState = store.sessions.effortState(parentId)
  const { effort } = conversation.caller().route
  if (effortState !== null && !effortState.isUsers && effort === settings.turn.adaptiveEffort)
    store.sessions.setEffortState(sessionId, { ...effortState, sent: effort })
}

/** Copies what another session's checkpoint replaced, unless there is an archive already. Returns that session. */
export function inheritArchive(
  { db, archive, sessions }: Store,
  sessionId: string,
  exchanges: Exchange[],
): string | undefined {
  const key = checkpointKeyIn([...behindSummaries(exchanges), ...exchanges]) ?? ''
  const ownerId = archive.ownerOf(key)
  if (ownerId !== undefined && archive.lastId(sessionId) === 0)
    db.transaction(() => {
      sessions.touch(sessionId)
      archive.copyBehind(key, sessionId)
    })
  return ownerId
}
