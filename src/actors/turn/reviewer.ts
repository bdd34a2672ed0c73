// One session of the reviewer, within its limits.
import { randomUUID } from 'node:crypto'
import { counted, duration } from '../../machines/base/amounts.ts'
import { english, msg, type Message } from '../../machines/base/message.ts'
import { readReviewStatus } from '../../machines/turn/review-prose.ts'
import { findingsText, statusOf, type Finding } from '../../machines/turn/review.ts'
import { reasonOf } from '../base/errors.ts'
import type { AgentTurn, Route } from '../base/ports.ts'
import { oneLine } from '../base/text.ts'
import { reviewBrief } from './briefs.ts'
import type { Change } from './changes.ts'
import { ReviewReport } from './review-tool.ts'
import type { TurnScope } from './scope.ts'

export type Verdict =
  | { status: 'lgtm' | 'defects' | 'unclear'; text: string; findings: Finding[] }
  | { status: 'failed'; problem: Message }

interface Assignment {
  route: Route
  change: Change
  requests: number
  /** A person asked for it, so its requests do not count against the task's rounds. */
  isAsked: boolean
}

const lastStep = 'This is your last step. Call report_review now, and no other tool.'
const askAgain =
  'Your answer gave no clear verdict. Call report_review now. If you cannot, answer with one word on a line of its own, LGTM or DEFECTS, and list any defects below it.'

export async function runReviewer(
  scope: TurnScope,
  { route, change, requests, isAsked }: Assignment,
  signal: AbortSignal,
): Promise<Verdict> {
  const { task, conversation, ports, store } = scope
  const { reviewMaxRequests, reviewTimeoutMs } = task.settings
  let left = requests
  const hindrance = (): Message | undefined =>
    left > 0
      ? task.whyNotSpend(route)
      : msg`The reviewer used its ${counted(reviewMaxRequests, 'request')} and gave no verdict.`
  const refusal = hindrance()
  if (refusal !== undefined) return { status: 'failed', problem: refusal }

  const { cwd, rights } = conversation.caller()
  const sessionId = `troupe-review-${randomUUID()}`
  const timeout = AbortSignal.timeout(reviewTimeoutMs)
  const report = new ReviewReport()
  const ask = (prompt: string, resume: boolean): Promise<AgentTurn> =>
    ports.agents
      .run({
        sessionId,
        resume,
        cwd,
        env: {},
        route,
        rights: { ...rights, sandboxMode: 'read-only' },
        prompt,
        tools: [report.tool],
        mayRequest() {
          if (report.isComplete || hindrance() !== undefined) return false
          left -= 1
          report.beginReply()
          task.countRequest('reviewer', route)
          if (isAsked) store.tasks.countAskedRequest(task.id)
          return true
        },
        reminder: () => (left === 0 ? lastStep : undefined),
        onUsage: (usage) => void task.addUsage('reviewer', route, usage),
        signal: AbortSignal.any([signal, timeout]),
      })
      .catch((error: unknown): AgentTurn => ({
        end: 'providerFailed',
        message: '',
        failure: { code: 'HOST', message: english(reasonOf(error)) },
      }))

  const first = await ask(await reviewBrief(scope, change, left), false)
  const verdict = verdictOf(report, first)
  if (verdict === undefined) {
    if (timeout.aborted)
      return { status: 'failed', problem: msg`The reviewer took over ${duration(reviewTimeoutMs)}.` }
    const problem = first.failure
      ? msg`The reviewer failed: ${oneLine(first.failure.message, 300)}`
      : (first.end === 'stopped' && hindrance()) || msg`The reviewer's answer was cut off.`
    return { status: 'failed', problem }
  }
  if (verdict.status !== 'unclear' || hindrance() !== undefined || signal.aborted) return verdict

  const second = verdictOf(report, await ask(askAgain, true))
  if (second === undefined) return verdict
  if (second.status === 'lgtm' || second.findings.length > 0) return second
  // A second answer in prose may be the one word alone, with its reasons in the first.
  return { ...second, text: [...new Set([verdict.text, second.text])].join('\n\n').trim() }
}

/** Prose counts only if the tool gave no verdict. Undefined if the reviewer did not get as far as either. */
function verdictOf(
  { findings, hasUnmendedCall }: ReviewReport,
  { end, message }: AgentTurn,
): Exclude<Verdict, { status: 'failed' }> | undefined {
  if (findings !== undefined && !(hasUnmendedCall && statusOf(findings) === 'lgtm')) {
    const status = statusOf(findings)
    return { status, findings, text: [status.toUpperCase(), findingsText(findings)].join('\n').trim() }
  }
  if (end !== 'finished') return undefined
  const status = readReviewStatus(message)
  const isClear = status !== undefined && !(status === 'lgtm' && hasUnmendedCall)
  return { status: isClear ? status : 'unclear', text: message.trim(), findings: [] }
}
