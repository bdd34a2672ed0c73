import type { Plan } from '../../machines/judge/questions.ts'
import type { Status } from '../../machines/lifecycle/ending.ts'
import { standingReview } from '../../machines/turn/context.ts'
import type { Features } from '../../machines/turn/features.ts'
import { marksOf, pressureOf, type Pressure } from '../../machines/turn/pressure.ts'
import type { Review } from '../../machines/turn/review.ts'
import { TroupeError } from '../base/errors.ts'
import { clip } from '../base/text.ts'
import type { Store } from '../store/store.ts'
import type { TaskRecord } from '../store/task-log.ts'
import type { SpendRow } from '../store/task-spend.ts'
import type { TaskRow } from '../store/tasks.ts'
import type { Ledger, ModelWeight } from './ledger.ts'
import { storedContext } from './stored-context.ts'

/** An entry of `troupe tasks --json`. Scripts rely on these fields. */
export interface TaskSummary {
  id: string
  session: string
  workspace: string
  request: string
  status: Status
  /** The error that made Troupe leave the rest of the task to dsh. */
  problem: string | null
  review: Omit<Review, 'digest'> | null
  /** What Troupe and the children added to the executor's cost. Null if a price is unknown. */
  extraUsd: number | null
  createdAt: string
}

/** `troupe status --json`. */
export interface TaskReport extends TaskSummary {
  features: Features | null
  context: { tokens: number; threshold: number; ceiling: number; pressure: Pressure } | null
  plan: Plan | null
  spend: SpendRow[]
  records: TaskRecord[]
  ledger: ModelWeight[]
}

export function summarizeTask(store: Store, row: TaskRow): TaskSummary {
  const context = storedContext(row)
  const review = context && standingReview(context)
  const costs = store.taskSpend.of(row.id).flatMap(({ role, usd }) => (role === 'executor' ? [] : [usd]))
  return {
    id: row.id,
    session: row.sessionId,
    workspace: row.workspace,
    request: clip(row.request, 500),
    status: row.status,
    problem: row.status === 'failedClosed' ? (row.ending?.reason ?? null) : null,
    review: review ? { status: review.status, reason: review.reason } : null,
    extraUsd: costs.reduce((sum, usd) => (sum === null || usd === null ? null : sum + usd), 0),
    createdAt: new Date(row.createdAt).toISOString(),
  }
}

export function reportTask(store: Store, ledger: Ledger, row: TaskRow): TaskReport {
  const context = storedContext(row)
  return {
    ...summarizeTask(store, row),
    features: context?.rules.features ?? null,
    context: context
      ? {
          tokens: context.load.tokens,
          ...marksOf(context.load, context.rules),
          pressure: pressureOf(context.load, context.rules),
        }
      : null,
    plan: context?.plan ?? null,
    spend: store.taskSpend.of(row.id),
    records: store.taskLog.records(row.id),
    ledger: ledger.weights(row.workspace),
  }
}

/** `id` is a task's id, or a session's id for that session's latest task. */
export function findTask({ tasks }: Store, id: string): TaskRow {
  const row = tasks.get(id) ?? tasks.latestOf(id)
  if (row !== undefined) return row
  throw new TroupeError(`There is no task or session "${id}".`, 'List the tasks to see their ids.')
}
