// A person keeps an attempt that the run did not.
import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import { isFinal, type Ending } from '../../../machines/lifecycle/ending.ts'
import { researchVerdictSchema } from '../../../machines/research/verdict.ts'
import type { VerifyEvent } from '../../../machines/research/run.ts'
import { TroupeError } from '../../base/errors.ts'
import type { Settings } from '../../config/settings.ts'
import type { AttemptRow } from '../../store/attempts.ts'
import { requireUnpruned } from '../../store/runs.ts'
import type { Store } from '../../store/store.ts'
import { changesBetween } from '../../workspace/objects.ts'
import { requireRepository, storageOf } from '../../workspace/repository.ts'
import type { Keeping } from '../contract.ts'
import { forbiddenChange } from './protection.ts'
import { attemptNamed, lineTo } from './results.ts'
import type { ResearchRun } from './spec.ts'
import { requireSameSurroundings } from './steering.ts'
import { saveUnverified } from './verification.ts'

/** Keeping 0 goes back to the baseline. */
function attemptToKeep(run: ResearchRun, name: string): AttemptRow {
  return (name === '0' && run.store.attempts.get(run.row.id, 0)) || attemptNamed(run, name)
}

export async function requireKeepable(run: ResearchRun, name: string, settings: Settings): Promise<void> {
  const { row, spec } = run
  requireUnpruned(row)
  const commit = present(attemptToKeep(run, name).commit)
  requireRepository(spec.workspace.repository)
  const git = storageOf(spec.workspace.repository)
  const forbidden = await forbiddenChange(spec, git, await changesBetween(git, spec.workspace.base, commit))
  if (forbidden !== undefined)
    throw new TroupeError(
      msg`Attempt ${name} cannot be measured fairly, so it cannot be kept. ${forbidden}`,
      msg`You can still apply it.`,
    )
  if (isFinal(row.status))
    await requireSameSurroundings(run, settings, msg`Run ${row.id} cannot verify another attempt.`)
}

/** The attempt becomes the best as it was measured, so the kept attempts that it does not build on are dropped. */
export function keep(run: ResearchRun, name: string): Keeping {
  const {
    store,
    row: { id, status },
  } = run
  const attempt = attemptToKeep(run, name)
  const verdict = store.verdicts.get(id, researchVerdictSchema)
  const awaitsVerdict = isFinal(status) && verdict?.verdict === 'unverified'
  if (store.attempts.best(id)?.number === attempt.number && !awaitsVerdict)
    throw new TroupeError(msg`Attempt ${name} is the best already.`, msg`Name another attempt.`)

  const line = lineTo(store, id, attempt)
  const dropped = store.attempts
    .kept(id)
    .map(({ number }) => number)
    .filter((number) => !line.some((one) => one.number === number))
  for (const number of dropped)
    store.attempts.overrule(
      id,
      number,
      'rejected',
      msg`It was kept, until a person kept attempt ${name} instead.`,
    )
  for (const { number, outcome, reason } of line)
    if (outcome !== 'kept')
      store.attempts.overrule(id, number, 'kept', msg`A person kept it. Before that: ${reason}`)
  const isPick = verdict?.holdoutPick?.attempt === attempt.number
  if (attempt.number > 0 && attempt.outcome === 'kept' && dropped.length > 0) {
    const reason = isPick
      ? msg`A person picked it on the hold-out, which flatters its value there.`
      : msg`A person went back to it.`
    store.attempts.overrule(id, attempt.number, 'kept', reason)
  }
  saveUnverified(store, id)

  const reason = msg`A person kept attempt ${name}.`
  if (isFinal(status)) return { dropped, event: { type: 'VERIFY', reason } satisfies VerifyEvent }
  store.events.add(id, reason)
  return { dropped }
}

/** The pause for a run whose best, kept by hand, gives no value to beat. */
export function unmeasurableBest({ attempts, measurements }: Store, runId: string): Ending | null {
  const { number, commit, keptByHand } = present(attempts.best(runId))
  if (
    !keptByHand ||
    measurements.valuesOf(runId, commit).length > 0 ||
    !measurements.hasFailed(runId, commit)
  )
    return null
  return {
    status: 'paused',
    by: 'troupe',
    reason: msg`Attempt ${number} was kept by hand, and the evaluator fails on it.`,
    remedy: msg`Keep another attempt, or 0 for the baseline, and resume the run.`,
  }
}
