import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import type { CommitRange } from '../../base/changes.ts'
import { TroupeError } from '../../base/errors.ts'
import type { Store } from '../../store/store.ts'
import { withdrawBranch, type Step } from '../../workspace/branch.ts'
import { storageOf } from '../../workspace/repository.ts'
import type { Choice, NamedResult } from '../contract.ts'
import type { ResearchRun } from './spec.ts'
import { commitMessage } from './wording.ts'

export function changeOf(run: ResearchRun, { name }: Choice): CommitRange {
  return name === undefined ? keptChange(run) : attemptChange(run, name)
}

export function resultOf(run: ResearchRun, { name }: Choice): string {
  if (name === undefined) return keptChange(run).to
  throw new TroupeError(msg`A research run applies only its best result.`, msg`Leave out "${name}".`)
}

export function commitsOf(run: ResearchRun, choice: Choice): Step[] {
  resultOf(run, choice)
  return keptSteps(run.store, run.row.id)
}

export function keptSteps(store: Store, runId: string): Step[] {
  return store.attempts.kept(runId).map(({ parent, commit, hypothesis, number, finishedAt }) => ({
    parent: present(parent),
    commit: present(commit),
    message: commitMessage(hypothesis, number),
    at: finishedAt,
  }))
}

export function resultsOf({ store, row }: ResearchRun): NamedResult[] {
  return store.attempts
    .kept(row.id)
    .flatMap(({ number, commit }) => (commit === null ? [] : { name: String(number), commit }))
    .reverse()
}

/** A run may have kept a better attempt since its apply. */
export function unappliedResult(run: ResearchRun, applied: string | undefined): NamedResult | undefined {
  const [best] = resultsOf(run)
  return best?.commit === applied ? undefined : best
}

function keptChange({ store, row: { id }, spec }: ResearchRun): CommitRange {
  const { base } = spec.workspace
  const to = store.attempts.best(id)?.commit ?? base
  if (to !== base) return { from: base, to }
  throw new TroupeError(
    msg`Run ${id} has kept nothing: no attempt has improved on the baseline.`,
    msg`Show the run to see what was tried.`,
  )
}

function attemptChange({ store, row: { id } }: ResearchRun, choice: string): CommitRange {
  const attempt = /^[1-9]\d*$/.test(choice) ? store.attempts.get(id, Number(choice)) : undefined
  if (attempt === undefined) {
    throw new TroupeError(
      msg`Run ${id} has no attempt "${choice}".`,
      msg`Name one of its ${store.attempts.count(id)} attempts by its number.`,
    )
  }
  if (attempt.parent !== null && attempt.commit !== null) return { from: attempt.parent, to: attempt.commit }
  throw new TroupeError(msg`Attempt ${choice} left no change. ${attempt.reason}`, msg`Name another attempt.`)
}

export async function discardBranch({ store, row: { id }, spec }: ResearchRun): Promise<string[]> {
  const { branch, commit } = store.researchRuns.published(id) ?? {}
  if (!branch || !commit) return []
  const deleted = await withdrawBranch(storageOf(spec.workspace.repository), branch, commit)
  return [
    deleted
      ? `Deleted the branch ${branch} (it was at ${commit}).`
      : `Left the branch ${branch} alone: it has changed or is checked out.`,
  ]
}
