import type { SessionId } from '@deepseek-ai/dsh-session'
import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { findTask, reportTask, summarizeTask } from '../../actors/turn/status.ts'
import { msg } from '../../machines/base/message.ts'
import { handler } from './handler.ts'

const shownRecords = 100
const shownLessons = 10

export const turnHandlers = {
  tasks: handler(z.strictObject({ most: z.int().min(1) }), ({ most }, { troupe }) =>
    troupe.store.tasks.newestFirst(most).map((row) => summarizeTask(troupe, row)),
  ),

  /** By a task's id or a session's. Null before a session's first task. */
  task: handler(z.strictObject({ id: z.string() }), ({ id }, { troupe }) => {
    const { store } = troupe
    if (!id.startsWith('t-') && store.tasks.latestOf(id) === undefined) return null
    const row = findTask(store, id)
    const report = reportTask(troupe, row)
    const lessons = store.lessons.in(row.workspace)
    return {
      ...report,
      records: report.records.slice(-shownRecords),
      replacement: store.taskLog.latestReplacement(row.sessionId),
      isLatest: store.tasks.latestOf(row.sessionId)?.id === row.id,
      state: store.transitions.latest({ taskId: row.id })[0]?.value ?? row.status,
      lessons: lessons.filter(
        ({ state }, index) => state === 'proposed' || index >= lessons.length - shownLessons,
      ),
    }
  }),

  /** It goes on if the page is closed, since the task keeps the result. */
  review: handler(z.strictObject({ session: z.string() }), ({ session }, { ctx, roots }) => {
    const agent = ctx.agents.get(session as SessionId)
    if (agent === undefined)
      throw new TroupeError(
        msg`This dsh has not loaded that session.`,
        msg`Open it, and type /troupe review there.`,
      )
    return roots.review(agent, new AbortController().signal)
  }),

  settle: handler(
    z.strictObject({ verb: z.enum(['approve', 'reject', 'revert']), ids: z.array(z.int()) }),
    ({ verb, ids }, { troupe }) => troupe.ledger.settle(verb, ids),
  ),
}
