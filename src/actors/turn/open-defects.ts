import { english } from '../../machines/base/message.ts'
import type { Fact } from '../../machines/session/facts.ts'
import { baseName } from '../../machines/shell/base-name.ts'
import type { Review } from '../../machines/turn/review.ts'
import type { Store } from '../store/store.ts'
import { storedContext } from './stored-context.ts'

/** Defects that nobody has turned to in this many tasks were meant to be left. */
const mostTasks = 10

/**
 * The reports of the session's reviews whose defects are open. A later task closes them by changing a file that
 * they name, but only once it is over or approved: until then it may be half way through the list.
 */
export function openDefects({ tasks, taskLog }: Store, sessionId: string): string[] {
  const latest = tasks
    .latestIn(sessionId, mostTasks)
    .map((row) => ({ row, review: storedContext(row)?.review }))
  return latest.flatMap(({ review }, at) => {
    if (review?.status !== 'defects') return []
    const closing = latest.slice(0, at).filter((later, index) => index > 0 || later.review?.status === 'lgtm')
    const isClosed = closing.some(({ row }) =>
      taskLog.facts(row.id).some(({ fact }) => changes(fact, review)),
    )
    return isClosed ? [] : [english(review.reason)]
  })
}

/** A review in prose has no findings, and any file counts. */
function changes(fact: Fact, { findings }: Review): boolean {
  const text =
    fact.kind === 'edit' || fact.kind === 'changed'
      ? fact.path
      : fact.kind === 'call' && fact.mayWrite && fact.call
  return (
    text !== false && (findings.length === 0 || findings.some(({ file }) => text.includes(baseName(file))))
  )
}
