import { researchContextSchema, researchVersion } from '../../../machines/research/run.ts'
import type { CommitRange } from '../../base/changes.ts'
import { TroupeError } from '../../base/errors.ts'
import type { RunRow } from '../../store/runs.ts'
import type { Store } from '../../store/store.ts'
import type { EvaluatorConfig } from '../../work/measuring/evaluator.ts'
import { withdrawBranch } from '../../workspace/branch.ts'
import { storageOf } from '../../workspace/repository.ts'
import type { RunKind } from '../contract.ts'
import { researchDetails, type ResearchDetails } from './details.ts'
import { provideResearch } from './run-effects.ts'
import { contextOf, readResearchSpec } from './spec.ts'

export function researchKind(config: EvaluatorConfig): RunKind<ResearchDetails> {
  return {
    kind: 'research',
    version: researchVersion,
    contextSchema: researchContextSchema,
    newContext: (json) => contextOf(readResearchSpec(json)),
    provide: (run, json) => provideResearch(run, readResearchSpec(json), config),
    details: researchDetails,
    change: (store, row, { name }) =>
      name === undefined ? keptChange(store, row) : attemptChange(store, row, name),
    result(store, row, { name }) {
      if (name === undefined) return keptChange(store, row).to
      throw new TroupeError('A research run applies only its best result.', `Leave out "${name}".`)
    },
    discard,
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
