import { msg } from '../../machines/base/message.ts'
import { workAfter } from '../../machines/judge/later-work.ts'
import type { TurnScope } from './scope.ts'

/** Assesses each of the task's reports once. */
export async function learn({ task, store, ledger, decide }: TurnScope, signal: AbortSignal): Promise<void> {
  const { workspace, sessionId } = task
  const rows = store.taskLog.facts(task.id)
  const facts = rows.map(({ fact }) => fact)
  for (const [index, { seq, fact }] of rows.entries()) {
    const source = `report ${seq}`
    if (fact.kind !== 'report' || store.lessons.has(source)) continue
    const later = workAfter(facts, index)
    const { answer, why } =
      later.edited.length + later.tests.length === 0
        ? { answer: null, why: msg`No edit or test run followed the report.` }
        : await decide('assessment', { report: fact.text, later }, signal)
    ledger.add({ workspace, model: fact.model, role: fact.role, sessionId, source, quality: answer, why })
  }
}
