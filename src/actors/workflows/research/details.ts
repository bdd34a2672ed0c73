import type { Message } from '../../../machines/base/message.ts'
import { isFinal } from '../../../machines/lifecycle/ending.ts'
import type { Direction } from '../../../machines/measuring/direction.ts'
import type { Verification } from '../../../machines/measuring/verification.ts'
import type { Comparison } from '../../../machines/research/comparison.ts'
import { researchVerdictSchema, type ResearchVerdict } from '../../../machines/research/verdict.ts'
import type { AttemptRow } from '../../store/attempts.ts'
import type { ProposerNote } from '../../store/proposer-notes.ts'
import { spread } from '../../work/measuring/statistics.ts'
import { unnoticedWarning, wentUnnoticed } from './probe.ts'
import type { ResearchRun } from './spec.ts'
import { forecast } from './timing.ts'

export type AttemptReport = Omit<AttemptRow, 'parent' | 'parentNumber' | 'finishedAt'> & {
  /** The attempt whose files its proposer started from. The baseline is 0. */
  parent: number | null
}

export interface ResearchDetails {
  kind: 'research'
  tag: string
  evaluator: string
  metricName: string
  /** The unit of every value. Null for bare numbers, and before the first value. */
  unit: string | null
  direction: Direction
  maxExperiments: number
  target: number | null
  parallel: number
  /** Both are null until the baseline is measured, and `best` while an attempt that was kept by hand has no value. */
  baseline: number | null
  best: number | null
  bestCommit: string | null
  baselineOtherMetrics: Record<string, number>
  noisy: boolean
  /** The standard deviation of the baseline's measurements. Null with fewer than two. */
  noise: number | null
  measurements: number
  /** Null until the run has ended. */
  verdict: ResearchVerdict['verdict'] | null
  /** What the verdict rests on. Null if nothing was verified, and for a run that version 0.1.0 finished. */
  verification: Verification | null
  failedAttempts: number[]
  holdoutPick: ResearchVerdict['holdoutPick']
  /** From the one run that showed, at the start, that the hold-out works. */
  holdoutBaseline: number | null
  comparison: Comparison | null
  branch: string | null
  branchNote: Message | null
  /** How long the rest of the run is likely to take. Null unless attempts are still to come. */
  forecast: Message | null
  guidance: string[]
  proposerNotes: ProposerNote[]
  /** The numbers of the kept attempts, each on top of the one before. */
  kept: number[]
  attempts: AttemptReport[]
}

export function researchDetails({
  store,
  row: { id, status, activeMs },
  spec,
}: ResearchRun): ResearchDetails {
  const { tag, evaluator, maxExperiments, target, parallel, workspace } = spec
  const [baseline, best] = [store.attempts.get(id, 0), store.attempts.best(id)]
  const published = store.researchRuns.published(id)
  const values = store.measurements.valuesOf(id, workspace.base)
  const noisy = evaluator.isKnownNoisy || store.measurements.haveVaried(id)
  const kept = store.attempts.kept(id).map(({ number }) => number)
  const stored = store.verdicts.get(id, researchVerdictSchema)
  const verdict = stored?.bestCommit === (best?.commit ?? null) ? stored : undefined
  const released = store.researchRuns.comparison(id)
  const comparison = verdict ? comparisonIn(verdict) : released?.bestCommit === best?.commit ? released : null
  const isSearching = !isFinal(status) && best !== undefined && store.attempts.count(id) < maxExperiments
  return {
    kind: 'research',
    tag,
    evaluator: evaluator.id,
    metricName: evaluator.metricName,
    unit: store.measurements.firstValue(id)?.unit ?? null,
    direction: evaluator.direction,
    maxExperiments,
    target,
    parallel,
    baseline: baseline?.metric ?? null,
    best: best?.metric ?? verdict?.verification?.estimate?.result ?? null,
    bestCommit: best?.commit ?? null,
    baselineOtherMetrics: baseline?.otherMetrics ?? {},
    noisy,
    noise: values.length < 2 ? null : new Set(values).size === 1 ? 0 : spread(values),
    measurements: store.measurements.count(id),
    verdict: isFinal(status)
      ? (verdict?.verdict ?? (stored ? 'unverified' : releasedVerdict(kept.length > 0, noisy, comparison)))
      : null,
    verification: verdict?.verification ?? null,
    failedAttempts: verdict?.failedAttempts ?? [],
    holdoutPick: verdict?.holdoutPick ?? null,
    holdoutBaseline: store.measurements.firstValue(id, true)?.metric ?? null,
    comparison,
    branch: published?.branch ?? null,
    branchNote: published?.note ?? null,
    forecast: isSearching ? forecast({ store, runId: id, spec, isNoisy: noisy, activeMs }) : null,
    guidance: store.guidance.of(id),
    proposerNotes: store.proposerNotes.of(id),
    kept,
    attempts: store.attempts
      .of(id)
      .map(({ parentNumber, finishedAt: _finishedAt, ...attempt }) => ({ ...attempt, parent: parentNumber })),
  }
}

export function researchNotes({ store, row, spec }: ResearchRun): Message[] {
  return wentUnnoticed(store, row.id, spec.workspace.base) ? [unnoticedWarning] : []
}

function comparisonIn({ bestCommit, verification }: ResearchVerdict): Comparison | null {
  if (bestCommit === null || !verification?.noisy) return null
  const { pairs, estimate } = verification
  if (estimate === null) return { bestCommit, pairs, estimate }
  const { base, result, ...gain } = estimate
  return { bestCommit, pairs, estimate: { baseline: base, best: result, ...gain } }
}

/** Version 0.1.0 stored no verdict. Its runs keep the one that it gave them. */
function releasedVerdict(
  hasKept: boolean,
  isNoisy: boolean,
  comparison: Comparison | null,
): ResearchDetails['verdict'] {
  if (!hasKept) return 'noGainShown'
  if (!isNoisy) return 'improved'
  if (comparison === null) return 'unverified'
  return (comparison.estimate?.low ?? 0) > 0 ? 'improved' : 'noGainShown'
}
