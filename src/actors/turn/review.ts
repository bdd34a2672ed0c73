import { counted } from '../../machines/base/amounts.ts'
import { msg, verbatim } from '../../machines/base/message.ts'
import { readReviewStatus } from '../../machines/turn/review-prose.ts'
import { notReviewed, type Review } from '../../machines/turn/review.ts'
import type { ReviewInput } from '../../machines/turn/setup.ts'
import { clip, oneLine } from '../base/text.ts'
import { defectsNote } from './briefs.ts'
import type { Change } from './changes.ts'
import { closeChanged, recordVerdict } from './open-defects.ts'
import { runReviewer } from './reviewer.ts'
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

/**
 * The change that a person's request for a review means: the latest turn's or, if that is unknown or empty,
 * all that is uncommitted. Returns whether there is any.
 */
export async function chooseChange(scope: TurnScope, signal: AbortSignal): Promise<boolean> {
  const { changes, task } = scope
  // git may have pruned the snapshot of an old turn.
  const own = await changes.compare(signal).catch(() => undefined)
  if (own !== undefined && own.files.length > 0) return true
  await changes.startFromHead(signal)
  if ((await changes.compare(signal)).files.length === 0) {
    await closeChanged(scope)
    return false
  }
  task.note(
    'review',
    msg`The latest turn has no change on record, so the review covers all that is uncommitted.`,
  )
  return true
}

export async function review(scope: TurnScope, { round }: ReviewInput, signal: AbortSignal): Promise<Review> {
  const { task, conversation, addFact } = scope
  const { reviewMaxRequests: most, reviewerModel } = task.settings
  const change = await takeChange(scope, signal)
  const route = await routeFor(scope, 'reviewer', reviewerModel, scope.request(), signal)
  // A round that a crash interrupted resumes with only the requests that it had left.
  const spent = task.requests('reviewer') - task.row().askedRequests
  const requests = round === null ? most : Math.min(most, most * round - spent)
  const verdict = await runReviewer(scope, { route, change, requests, isAsked: round === null }, signal)
  signal.throwIfAborted()

  if (verdict.status === 'failed' || verdict.status === 'unclear') {
    const reason =
      verdict.status === 'failed'
        ? verdict.problem
        : verdict.text === ''
          ? msg`The reviewer gave no verdict.`
          : msg`The reviewer gave no verdict: ${oneLine(verdict.text, 200)}`
    task.note('review', msg`Not reviewed. ${reason}`)
    // No wording can tell every objection from praise, and an objection must not be lost.
    if (
      round !== null &&
      verdict.status === 'unclear' &&
      verdict.text !== '' &&
      readReviewStatus(verdict.text) !== 'lgtm'
    )
      conversation.tell(
        `A reviewer read your change and gave no clear verdict. If its words point to a real defect, fix it. Otherwise give your answer again.\n\n${clip(verdict.text, reportChars)}`,
      )
    // After a review on demand that failed, the turn's own is still due.
    return notReviewed(reason, round === null ? '' : change.digest)
  }
  const { status, findings } = verdict
  const report = clip(verdict.text, reportChars)
  await recordVerdict(scope, change, status === 'defects' ? { report, findings } : undefined)
  addFact({ kind: 'report', role: 'reviewer', model: route.model, text: report })
  task.note('review', msg`${route.model} reviewed ${counted(change.files.length, 'file')}: ${report}`)
  if (status === 'defects' && round !== null) conversation.tell(defectsNote(report))
  return { status, reason: verbatim(report), findings, digest: change.digest }
}
