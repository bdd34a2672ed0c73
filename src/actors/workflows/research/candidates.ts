// From a proposer's edit to a commit on top of the best.
import { english, joined, msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import {
  repeatOf,
  unmeasured,
  type Candidate,
  type CandidateCheck,
} from '../../../machines/research/attempt-result.ts'
import type { AttemptContext } from '../../../machines/research/attempt.ts'
import { listSome, oneLine, someOf } from '../../base/text.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { merge } from '../../workspace/objects.ts'
import { editSlot } from './proposer/scope.ts'
import { forbiddenChange, mayChange } from './protection.ts'
import type { ResearchSpec } from './spec.ts'
import { commitMessage, leftOutLine } from './wording.ts'

const mostLeftOut = 20

/** A new file that may not change is left out. Any other such change has the result `isRepairable`. */
export async function capture(
  spec: ResearchSpec,
  steps: RunSteps,
  attempt: AttemptContext,
  signal: AbortSignal,
): Promise<CandidateCheck> {
  const { actor, number, lane, hypothesis, repairs, failure, candidate: before } = attempt
  const { parent } = present(attempt.work)
  const edit = await steps.capture(editSlot(lane), parent, { actor, signal }, mayChange(spec))
  if ('problem' in edit) return { candidate: null, result: unmeasured('failed', edit.problem) }
  const byText = new Map([...(before?.leftOut ?? []), ...edit.leftOut].map((one) => [english(one), one]))
  const leftOut = [...byText.values()].slice(0, mostLeftOut)
  if (edit.changes.length === 0) {
    const reason = joined([
      failure === null ? msg`It made no edit.` : msg`It undid its edit, which had failed. ${failure.reason}`,
      leftOut.length > 0 && leftOutLine(leftOut),
    ])
    return { candidate: before, result: unmeasured('failed', reason) }
  }
  // The same files would fail in the same way, and that may take an hour to see.
  if (failure !== null && before?.tree === edit.tree)
    return { candidate: { ...before, leftOut }, result: { ...failure, isRepairable: false } }

  const name = repairs === 0 ? actor : `${actor}-repair-${repairs}`
  const commit = await steps.commit(name, edit.tree, parent, commitMessage(hypothesis, number), signal)
  const diffstat = listSome(
    edit.lines.map(({ path, added, removed }) => `${oneLine(path, 100)} +${added} -${removed}`),
  )
  const candidate = { commit, tree: edit.tree, parent, diffstat, leftOut }
  const problem = await forbiddenChange(spec, steps.git.with({ signal }), edit.changes)
  return { candidate, result: problem ? { ...unmeasured('failed', problem), isRepairable: true } : null }
}

/** Nothing is kept that was not measured as it stands, so a candidate whose parent was overtaken is merged first. */
export async function align(
  { runId, store }: RunScope,
  steps: RunSteps,
  attempt: AttemptContext,
  signal: AbortSignal,
): Promise<CandidateCheck> {
  const { actor, number, hypothesis, alignments } = attempt
  const best = present(store.attempts.best(runId))
  let candidate: Candidate = present(attempt.candidate)
  if (candidate.parent !== best.commit) {
    const merged = await merge(steps.git.with({ signal }), candidate.parent, best.commit, candidate.commit)
    if ('conflicts' in merged) {
      const reason = msg`Attempt ${best.number} was kept in the meantime, and this one conflicts with the best in ${someOf(merged.conflicts)}.`
      return { candidate, result: unmeasured('rejected', reason) }
    }
    const commit = await steps.commit(
      `${actor}-merge-${alignments}`,
      merged.tree,
      best.commit,
      commitMessage(hypothesis, number),
      signal,
    )
    candidate = { ...candidate, commit, tree: merged.tree, parent: best.commit }
  }
  const earlier = store.attempts.firstWithTree(runId, candidate.tree)
  return earlier === undefined ? { candidate, result: null } : { candidate, result: repeatOf(earlier) }
}
