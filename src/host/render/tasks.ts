import { oneLine } from '../../actors/base/text.ts'
import type { Decision, TaskRecord } from '../../actors/store/task-log.ts'
import type { SpendRow } from '../../actors/store/task-spend.ts'
import type { TaskReport, TaskSummary } from '../../actors/turn/status.ts'
import { count, dollars } from '../../machines/base/amounts.ts'
import type { InEnglish } from '../../machines/base/message.ts'
import type { Features } from '../../machines/turn/features.ts'
import { findingsText, type AskedReview } from '../../machines/turn/review.ts'
import { shortTime, table } from './format.ts'
import { weightsTable } from './ledger.ts'

const latestRecords = 40
const reviewWords = { lgtm: 'LGTM', defects: 'open defects', notReviewed: 'not reviewed' }

const number = (amount: number): string => amount.toLocaleString('en-US')
const cost = (usd: number | null): string => (usd === null ? 'unknown' : dollars(usd))

export function tasksTable(tasks: TaskSummary[]): string {
  if (tasks.length === 0) return 'There are no tasks yet.'
  return table(
    ['TASK', 'STATUS', 'STARTED', 'REVIEW', 'ADDED', 'REQUEST'],
    tasks.map(({ id, status, interrupted, isReviewing, createdAt, review, extraUsd, request }) => [
      id,
      interrupted ? 'interrupted' : status,
      shortTime(createdAt),
      isReviewing ? 'under way' : review ? reviewWords[review.status] : '',
      cost(extraUsd),
      oneLine(request, 60),
    ]),
  )
}

export function taskReportText(task: TaskReport): string {
  const { features, context, plan, review, problem, records, ledger, spend } = task
  const facts = [
    `Task ${task.id} is ${task.interrupted ? 'interrupted, as its dsh is gone' : task.status}: ${oneLine(task.request, 100)}`,
    problem && `Troupe stood aside. ${problem}`,
    features && `On: ${featuresText(features)}`,
    context &&
      `Context: ${count(context.tokens, 'token')}, ${context.pressure}. Pressure starts at ${number(context.threshold)}, and the ceiling is ${number(context.ceiling)}.`,
    plan && `Work: ${plan.tag}. Thinking policy: ${plan.thinking}.`,
    task.isReviewing && 'Review: under way.',
    review && reviewText(review, (reason) => oneLine(reason, 500)),
  ]
  const skipped = records.length - latestRecords
  return [
    facts.filter(Boolean).join('\n'),
    spend.length > 0 && `${spendTable(spend)}\nAdded to the executor's cost: ${cost(task.extraUsd)}`,
    [
      ...(skipped > 0 ? [`(${count(skipped, 'earlier record')} only in --json)`] : []),
      ...records.slice(-latestRecords).map(recordLine),
    ].join('\n'),
    ledger.length > 0 && weightsTable(ledger),
  ]
    .filter(Boolean)
    .join('\n\n')
}

export function askedReviewText({ isOfAllUncommitted, ...review }: InEnglish<AskedReview>): string {
  return [
    isOfAllUncommitted && 'The latest turn has no change on record, so this covers all that is uncommitted.',
    reviewText(review, String),
    review.status === 'defects' && 'The agent will read this with your next message.',
  ]
    .filter(Boolean)
    .join('\n')
}

function reviewText(
  { status, reason, findings }: NonNullable<TaskSummary['review']>,
  fit: (reason: string) => string,
): string {
  const hasProse = status === 'notReviewed' || (status === 'defects' && findings.length === 0)
  return `Review: ${reviewWords[status]}.${hasProse ? ` ${fit(reason)}` : ''}\n${findingsText(findings)}`.trimEnd()
}

function featuresText({ compaction, delegation, ...switches }: Features): string {
  const on = Object.entries(switches).flatMap(([name, isOn]) => (isOn ? [name] : []))
  return [...compaction, ...on, ...(delegation === 'untouched' ? [] : [`delegation (${delegation})`])].join(
    ', ',
  )
}

function spendTable(spend: SpendRow[]): string {
  return table(
    ['ROLE', 'MODEL', 'REQUESTS', 'INPUT', 'CACHE HITS', 'OUTPUT', 'COST'],
    spend.map(({ role, model, requests, inputTokens, cachedTokens, outputTokens, usd }) => {
      const input = inputTokens + cachedTokens
      const hits = input === 0 ? '' : `${Math.round((100 * cachedTokens) / input)}%`
      return [role, model, number(requests), number(input), hits, number(outputTokens), cost(usd)]
    }),
  )
}

function recordLine(record: InEnglish<TaskRecord>): string {
  return `${new Date(record.at).toLocaleTimeString('sv-SE')}  ${oneLine(recordText(record), 240)}`
}

function recordText(record: InEnglish<TaskRecord>): string {
  if (record.type === 'note') return `${record.topic}: ${record.text}`
  if (record.type === 'decision') return decisionText(record)
  const { method, tokensBefore, tokensAfter, kept, archived } = record
  const pieces =
    method === 'selection' ? ` ${count(kept.length, 'piece')} kept, ${number(archived)} archived.` : ''
  return `compaction: ${number(tokensBefore)} tokens became ${number(tokensAfter)}, by ${method}.${pieces}`
}

function decisionText({ topic, by, reason, why, usd }: InEnglish<Decision>): string {
  return `${topic}, by ${by === 'jev' ? `Jev (${cost(usd)})` : `the local judge (${reason})`}: ${why}`
}
