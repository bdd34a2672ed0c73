import { randomUUID } from 'node:crypto'
import { counted, duration } from '../../machines/base/amounts.ts'
import { english, msg, verbatim, type Message } from '../../machines/base/message.ts'
import { readReviewStatus, type Review } from '../../machines/turn/review.ts'
import { reasonOf } from '../base/errors.ts'
import type { AgentTurn, Route } from '../base/ports.ts'
import { clip, oneLine } from '../base/text.ts'
import { reviewBrief } from './briefs.ts'
import type { Change } from './changes.ts'
import { routeFor } from './routes.ts'
import type { TurnScope } from './scope.ts'

const reportChars = 12_000

/**
 * Diffs the working tree against its state before the turn's writes, and adds the changed files to the
 * evidence.
 */
export async function takeChange(
  { changes, evidence, addFact }: TurnScope,
  signal: AbortSignal,
): Promise<Change> {
  const change = await changes.compare(signal)
  for (const { path, digest } of change.files) {
    if (evidence.changed.get(path) !== digest) addFact({ kind: 'changed', path, digest })
  }
  return change
}

export async function review(scope: TurnScope, round: number, signal: AbortSignal): Promise<Review> {
  const { task, conversation, addFact } = scope
  const change = await takeChange(scope, signal)
  const route = await routeFor(scope, 'reviewer', task.settings.reviewerModel, scope.request(), signal)
  const outcome = await runReviewer(scope, route, change, round, signal)
  signal.throwIfAborted()

  const status = 'report' in outcome ? readReviewStatus(outcome.report) : undefined
  if (status === undefined || !('report' in outcome)) {
    const reason =
      'problem' in outcome
        ? outcome.problem
        : msg`The reviewer gave no verdict: ${oneLine(outcome.report, 200)}`
    task.note('review', msg`Not reviewed. ${reason}`)
    return { status: 'notReviewed', reason, digest: change.digest }
  }
  const report = clip(outcome.report.trim(), reportChars)
  addFact({ kind: 'report', role: 'reviewer', model: route.model, text: report })
  task.note('review', msg`${route.model} reviewed ${counted(change.files.length, 'file')}: ${report}`)
  if (status === 'defects')
    conversation.tell(
      `A reviewer read your change. Check each point, fix those that are right, and say why any other is wrong.\n\n${report}`,
    )
  return { status, reason: verbatim(report), digest: change.digest }
}

async function runReviewer(
  scope: TurnScope,
  route: Route,
  change: Change,
  round: number,
  signal: AbortSignal,
): Promise<{ report: string } | { problem: Message }> {
  const { task, conversation, ports } = scope
  const { reviewMaxRequests, reviewTimeoutMs } = task.settings
  // A round that a crash interrupted resumes with only the requests that it had left.
  let left = Math.min(reviewMaxRequests, reviewMaxRequests * round - task.requests('reviewer'))
  const hindrance = (): Message | undefined =>
    left > 0
      ? task.whyNotSpend(route)
      : msg`The reviewer used its ${counted(reviewMaxRequests, 'request')} and gave no verdict.`
  const refusal = hindrance()
  if (refusal !== undefined) return { problem: refusal }

  const { cwd, rights } = conversation.caller()
  const timeout = AbortSignal.timeout(reviewTimeoutMs)
  const turn = await ports.agents
    .run({
      sessionId: `troupe-review-${randomUUID()}`,
      resume: false,
      cwd,
      env: {},
      route,
      rights: { ...rights, sandboxMode: 'read-only' },
      prompt: await reviewBrief(scope, change, left),
      mayRequest() {
        if (hindrance() !== undefined) return false
        left -= 1
        task.countRequest('reviewer', route)
        return true
      },
      reminder: () =>
        left === 0 ? 'This is your last step. Call no tool, and give your verdict now.' : undefined,
      onUsage: (usage) => void task.addUsage('reviewer', route, usage),
      signal: AbortSignal.any([signal, timeout]),
    })
    .catch((error: unknown): AgentTurn => ({
      end: 'providerFailed',
      message: '',
      failure: { code: 'HOST', message: english(reasonOf(error)) },
    }))

  if (turn.end === 'finished') return { report: turn.message }
  if (timeout.aborted) return { problem: msg`The reviewer took over ${duration(reviewTimeoutMs)}.` }
  if (turn.failure !== undefined)
    return { problem: msg`The reviewer failed: ${oneLine(turn.failure.message, 300)}` }
  return { problem: (turn.end === 'stopped' && hindrance()) || msg`The reviewer's answer was cut off.` }
}
