// From a proposer's edit to a commit on top of the best.
import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import {
  repeatOf,
  unmeasured,
  type Candidate,
  type CandidateCheck,
} from '../../../machines/research/attempt-result.ts'
import type { AttemptContext } from '../../../machines/research/attempt.ts'
import { someOf } from '../../base/text.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { merge } from '../../workspace/objects.ts'
import { editSlot } from './proposers.ts'
import { forbiddenChange } from './protection.ts'
import type { ResearchSpec } from './spec.ts'
import { commitMessage } from './wording.ts'

export async function capture(
  spec: ResearchSpec,
  steps: RunSteps,
  attempt: AttemptContext,
  signal: AbortSignal,
): Promise<CandidateCheck> {
  const { actor, number, lane, hypothesis, repairs } = attempt
  const { parent } = present(attempt.work)
  const edit = await steps.capture(editSlot(lane), parent, { actor, signal })
  if ('problem' in edit) return { candidate: null, result: unmeasured('failed', edit.problem) }
  if (edit.changes.length === 0)
    return {
      candidate: null,
      result: unmeasured(
        'failed',
        repairs === 0 ? msg`It made no edit.` : msg`It failed a gate, and then undid its edit.`,
      ),
    }

  const name = repairs === 0 ? actor : `${actor}-repair-${repairs}`
  const commit = await steps.commit(name, edit.tree, parent, commitMessage(hypothesis, number), signal)
  const candidate = { commit, tree: edit.tree, parent }
  const problem = await forbiddenChange(spec, steps.git.with({ signal }), edit.changes)
  return problem === undefined
    ? { candidate, result: null }
    : { candidate, result: unmeasured('failed', problem) }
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
    candidate = { commit, tree: merged.tree, parent: best.commit }
  }
  const earlier = store.attempts.firstWithTree(runId, candidate.tree)
  return earlier === undefined ? { candidate, result: null } : { candidate, result: repeatOf(earlier) }
}
