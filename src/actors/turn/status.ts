import { matchesState } from 'xstate'
import { msg, type InEnglish, type Message } from '../../machines/base/message.ts'
import type { Plan } from '../../machines/judge/questions.ts'
import { isResting, type Status } from '../../machines/lifecycle/ending.ts'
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
import { TurnSupervisor } from './supervisor.ts'

/** An entry of `troupe tasks --json`. Scripts rely on these fields. */
export type TaskSummary = InEnglish<CodedTaskSummary>

export interface CodedTaskSummary {
  id: string
  session: string
  workspace: string
  request: string
  status: Status
  /** Its status says that it is live, but its dsh has died. */
  interrupted: boolean
  /** A reviewer is at work. `review` is null until it ends. */
  isReviewing: boolean
  /** The error that made Troupe leave the rest of the task to dsh. */
  problem: Message | null
  review: Omit<Review, 'digest'> | null
  /** What Troupe and the children added to the executor's cost. Null if a price is unknown. */
  extraUsd: number | null
  createdAt: string
}

/** `troupe status --json`. */
export type TaskReport = InEnglish<CodedTaskReport>

export interface CodedTaskReport extends CodedTaskSummary {
  /** Why Jev is no longer asked in this task, as a fixed code such as `authentication`. */
  jevStopped: string | null
  features: Features | null
  context: { tokens: number; threshold: number; ceiling: number; pressure: Pressure } | null
  plan: Plan | null
  spend: SpendRow[]
  records: TaskRecord[]
  ledger: ModelWeight[]
}

export interface TaskSources {
  store: Store
  ledger: Ledger
  turns: Pick<TurnSupervisor, 'isBusy'>
}

export function summarizeTask({ store, turns }: TaskSources, row: TaskRow): CodedTaskSummary {
  const isLive = !isResting(row.status) && row.isOpen && turns.isBusy(row.sessionId)
  const state = store.transitions.latest({ taskId: row.id })[0]?.value ?? ''
  const isIn = (name: string): boolean => matchesState(`running.open.review.${name}`, state)
  const isReviewing = isIn('reviewingOnDemand')
    ? store.tasks.latestOf(row.sessionId)?.id === row.id && turns.isBusy(row.sessionId)
    : isLive && isIn('reviewing')
  const context = storedContext(row)
  const review = context && !isReviewing && standingReview(context)
  const costs = store.taskSpend.of(row.id).flatMap(({ role, usd }) => (role === 'executor' ? [] : [usd]))
  return {
    id: row.id,
    session: row.sessionId,
    workspace: row.workspace,
    request: clip(row.request, 500),
    status: row.status,
    interrupted: !isResting(row.status) && !isLive && row.isOpen,
    isReviewing,
    problem: row.status === 'failedClosed' ? (row.ending?.reason ?? null) : null,
    review: review ? { status: review.status, reason: review.reason, findings: review.findings } : null,
    extraUsd: costs.reduce((sum, usd) => (sum === null || usd === null ? null : sum + usd), 0),
    createdAt: new Date(row.createdAt).toISOString(),
  }
}

export function reportTask(sources: TaskSources, row: TaskRow): CodedTaskReport {
  const { store, ledger } = sources
  const context = storedContext(row)
  const isLatest = store.tasks.latestOf(row.sessionId)?.id === row.id
  const tokensNow = isLatest ? store.sessions.tokens(row.sessionId) : null
  const load = context && { ...context.load, tokens: tokensNow ?? context.load.tokens }
  return {
    ...summarizeTask(sources, row),
    jevStopped: row.jevStopped,
    features: context?.rules.features ?? null,
    context:
      context && load
        ? {
            tokens: load.tokens,
            ...marksOf(load, context.rules),
            pressure: pressureOf(load, context.rules),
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
  throw new TroupeError(msg`There is no task or session "${id}".`, msg`List the tasks to see their ids.`)
}
