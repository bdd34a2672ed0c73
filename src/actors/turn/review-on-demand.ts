// A review that a person asks for. It is a turn of the session's latest task in which only the reviewer works.
import { msg } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import type { AskedReview } from '../../machines/turn/review.ts'
import { TroupeError } from '../base/errors.ts'
import type { Store } from '../store/store.ts'
import { storedContext } from './stored-context.ts'
import type { Opening, TurnSupervisor } from './supervisor.ts'

/** For a session with no task that Troupe can carry on. */
const ownRequest = 'Review the uncommitted changes.'

export async function reviewOnDemand(
  { turns, store }: { turns: TurnSupervisor; store: Store },
  opening: Pick<Opening, 'sessionId' | 'parentId' | 'conversation'>,
  signal: AbortSignal,
): Promise<AskedReview> {
  const { sessionId } = opening
  const latest = store.tasks.latestOf(sessionId)
  const isUsable =
    latest !== undefined && latest.status !== 'failedClosed' && storedContext(latest) !== undefined
  const turn = await turns.begin({ ...opening, request: isUsable ? null : ownRequest, isReview: true })
  const taskId = present(store.tasks.latestOf(sessionId)).id
  const stop = (): void => turns.interrupt(sessionId, 'cancelled')
  if (signal.aborted) stop()
  signal.addEventListener('abort', stop)
  const review = await turn.review().finally(() => signal.removeEventListener('abort', stop))
  turns.end(sessionId, 'ended')
  if (review !== undefined && review !== null) return review
  const { reason } = await turn.settled
  if (taskId !== latest?.id) store.tasks.delete(taskId)
  if (review === null)
    throw new TroupeError(
      msg`There is nothing to review: the latest turn has no change on record, and git shows none uncommitted here.`,
      msg`A turn's change is on record only while the reviewer or the advisor is on, as in the mode auto.`,
    )
  throw new TroupeError(signal.aborted ? msg`The review was stopped.` : reason, msg`Ask for it again.`)
}
