import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import type { CommitRange } from '../../base/changes.ts'
import { TroupeError } from '../../base/errors.ts'
import type { AttemptRow } from '../../store/attempts.ts'
import type { Store } from '../../store/store.ts'
import { withdrawBranch, type Step } from '../../workspace/branch.ts'
import { storageOf } from '../../workspace/repository.ts'
import type { Choice, NamedResult } from '../contract.ts'
import type { ResearchRun } from './spec.ts'
import { commitMessage } from './wording.ts'

type WithChange = AttemptRow & { parent: string; commit: string }

export function changeOf(run: ResearchRun, { name }: Choice): CommitRange {
  if (name === undefined) return keptChange(run)
  const { parent, commit } = attemptNamed(run, name)
  return { from: parent, to: commit }
}

/** An attempt comes with the kept attempts that it was measured on top of. */
export function resultOf(run: ResearchRun, { name }: Choice): string {
  return name === undefined ? keptChange(run).to : attemptNamed(run, name).commit
}

export function commitsOf(run: ResearchRun, choice: Choice): Step[] {
  const { store, row } = run
  const last = store.attempts.withCommit(row.id, resultOf(run, choice))
  return lineTo(store, row.id, present(last)).map(stepOf)
}

export function keptSteps(store: Store, runId: string): Step[] {
  return store.attempts.kept(runId).map(stepOf)
}

/** The attempts whose commits lead from the base to this one's, oldest first. */
export function lineTo(store: Store, runId: string, attempt: AttemptRow): AttemptRow[] {
  const line: AttemptRow[] = []
  for (let at = attempt; at.parent !== null; at = present(store.attempts.withCommit(runId, at.parent)))
    line.unshift(at)
  return line
}

/** The kept attempts, and any other that a person has applied. */
export function resultsOf({ store, row }: ResearchRun): NamedResult[] {
  const applied = store.applies.get(row.id)?.result
  const chosen = applied === undefined ? undefined : store.attempts.withCommit(row.id, applied)
  const others = chosen === undefined || chosen.outcome === 'kept' ? [] : [chosen]
  return [...store.attempts.kept(row.id).reverse(), ...others].map(namedResult)
}

/** A run may have kept a better attempt since its apply. */
export function unappliedResult(
  { store, row }: ResearchRun,
  applied: string | undefined,
): NamedResult | undefined {
  const best = store.attempts.best(row.id)
  return best?.number && best.commit !== applied ? namedResult(best) : undefined
}

export function attemptNamed({ store, row: { id } }: ResearchRun, name: string): WithChange {
  const attempt = /^[1-9]\d*$/.test(name) ? store.attempts.get(id, Number(name)) : undefined
  if (attempt === undefined) {
    throw new TroupeError(
      msg`Run ${id} has no attempt "${name}".`,
      msg`Name one of its ${store.attempts.count(id)} attempts by its number.`,
    )
  }
  const { parent, commit } = attempt
  if (parent !== null && commit !== null) return { ...attempt, parent, commit }
  throw new TroupeError(msg`Attempt ${name} left no change. ${attempt.reason}`, msg`Name another attempt.`)
}

function namedResult({ number, commit }: AttemptRow): NamedResult {
  return { name: String(number), commit: present(commit) }
}

function stepOf({ parent, commit, hypothesis, number, finishedAt }: AttemptRow): Step {
  return {
    parent: present(parent),
    commit: present(commit),
    message: commitMessage(hypothesis, number),
    at: finishedAt,
  }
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
