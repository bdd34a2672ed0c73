import { newResearchContext, researchContextSchema, researchVersion } from '../../machines/research/run.ts'
import type { Direction } from '../../machines/research/verdict.ts'
import { TroupeError } from '../errors.ts'
import type { CommitRange, RunKind } from '../run-kind.ts'
import type { AttemptRow } from '../store/attempts.ts'
import type { RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import { withdrawBranch } from '../workspace/branch.ts'
import { storageOf } from '../workspace/repository.ts'
import type { EvaluatorConfig } from './evaluator.ts'
import { provideResearch } from './run-effects.ts'
import { readResearchSpec } from './spec.ts'

export type AttemptReport = Pick<
  AttemptRow,
  'number' | 'outcome' | 'metric' | 'reason' | 'hypothesis' | 'commit'
>

export interface ResearchDetails {
  kind: 'research'
  tag: string
  evaluator: string
  metricName: string
  direction: Direction
  maxExperiments: number
  target: number | null
  /** Both are null until the baseline is measured. */
  baseline: number | null
  best: number | null
  bestCommit: string | null
  branch: string | null
  branchNote: string | null
  attempts: AttemptReport[]
}

export function researchKind(config: EvaluatorConfig): RunKind<ResearchDetails> {
  return {
    kind: 'research',
    version: researchVersion,
    contextSchema: researchContextSchema,
    newContext(json) {
      const { evaluator, maxExperiments, target, ceilings } = readResearchSpec(json)
      return newResearchContext({ direction: evaluator.direction, maxExperiments, target }, ceilings.run)
    },
    provide: (run, json) => provideResearch(run, readResearchSpec(json), config),
    details,
    change: (store, row, { name }) =>
      name === undefined ? keptChange(store, row) : attemptChange(store, row, name),
    result(store, row, { name }) {
      if (name === undefined) return keptChange(store, row).to
      throw new TroupeError('A research run applies only its best result.', `Leave out "${name}".`)
    },
    discard,
  }
}

function details(store: Store, { id, spec }: RunRow): ResearchDetails {
  const { tag, evaluator, maxExperiments, target } = readResearchSpec(spec)
  const best = store.attempts.best(id)
  const published = store.researchRuns.get(id)
  return {
    kind: 'research',
    tag,
    evaluator: evaluator.id,
    metricName: evaluator.metricName,
    direction: evaluator.direction,
    maxExperiments,
    target,
    baseline: store.attempts.get(id, 0)?.metric ?? null,
    best: best?.metric ?? null,
    bestCommit: best?.commit ?? null,
    branch: published?.branch ?? null,
    branchNote: published?.note ?? null,
    attempts: store.attempts
      .of(id)
      .map(({ parent: _parent, finishedAt: _finishedAt, ...attempt }) => attempt),
  }
}

function keptChange(store: Store, { id, spec }: RunRow): CommitRange {
  const { base } = readResearchSpec(spec).workspace
  const to = store.attempts.best(id)?.commit ?? base
  if (to !== base) return { from: base, to }
  throw new TroupeError(
    `Run ${id} has kept nothing: no attempt has improved on the baseline.`,
    'Show the run to see what was tried.',
  )
}

function attemptChange(store: Store, { id }: RunRow, choice: string): CommitRange {
  const attempt = /^[1-9]\d*$/.test(choice) ? store.attempts.get(id, Number(choice)) : undefined
  if (attempt === undefined) {
    throw new TroupeError(
      `Run ${id} has no attempt "${choice}".`,
      `Name one of its ${store.attempts.count(id)} attempts by its number.`,
    )
  }
  if (attempt.parent !== null && attempt.commit !== null) return { from: attempt.parent, to: attempt.commit }
  throw new TroupeError(`Attempt ${choice} left no change. ${attempt.reason}`, 'Name another attempt.')
}

async function discard(store: Store, { id, spec }: RunRow): Promise<string[]> {
  const { branch, commit } = store.researchRuns.get(id) ?? {}
  if (!branch || !commit) return []
  const deleted = await withdrawBranch(storageOf(readResearchSpec(spec).workspace.repository), branch, commit)
  return [
    deleted
      ? `Deleted the branch ${branch} (it was at ${commit}).`
      : `Left the branch ${branch} alone: it has changed or is checked out.`,
  ]
}
