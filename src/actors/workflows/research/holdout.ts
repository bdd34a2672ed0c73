// What a research run does with a hold-out, besides the comparison that every verification makes on it.
import { msg, type Message } from '../../../machines/base/message.ts'
import { gainOf } from '../../../machines/measuring/direction.ts'
import type { Compared } from '../../../machines/measuring/verification.ts'
import type { ResearchVerdict } from '../../../machines/research/verdict.ts'
import { someOf } from '../../base/text.ts'
import type { Registration } from '../../config/evaluator.ts'
import type { FinalRuns } from '../../work/verification/final-runs.ts'
import type { Use } from '../../workspace/worktrees.ts'

export const holdoutTrialKey = 'holdout-baseline'

export function holdoutNotes({ holdout }: Registration, tracked: string[]): Message[] {
  if (holdout === undefined) return []
  if (holdout.files.length === 0)
    return [
      msg`The hold-out names no files, so nothing is hidden from the proposers. If its data is in the repository, name it in holdout.files, or with --holdout-file.`,
    ]
  const where = msg`The hold-out's files are in no proposer's folder. A proposer that looks for them can still read the rest of the disk, including your checkout.`
  return tracked.length === 0
    ? [where]
    : [
        where,
        msg`git tracks the hold-out's ${someOf(tracked)}, so a proposer can read it in the history, even by accident. Use data that was never committed.`,
      ]
}

/** A hold-out that cannot run must not come to light only after a night's search. */
export async function holdoutProblemOn(
  base: string,
  holdout: FinalRuns,
  use: Use,
): Promise<Message | undefined> {
  const sample = await holdout.once(holdoutTrialKey, base, use)
  await holdout.checkouts.remove(base)
  return 'problem' in sample ? sample.problem : undefined
}

/** Measures each earlier kept attempt once, newest first, within the caps. Under noise, or on several nodes, the pick must then beat the best. */
export async function pickOnHoldout(
  kept: { number: number; commit: string }[],
  { estimate, noisy, runs }: Compared,
  holdout: FinalRuns,
  use: Use,
): Promise<ResearchVerdict['holdoutPick']> {
  const [best, ...earlier] = kept.toReversed()
  if (best === undefined || estimate === null) return null
  const { metricDirection, maxConfirmRuns, maxConfirmMs } = holdout.measurer.evaluator.registration
  const beats = (value: number, others: number[]): boolean =>
    others.every((other) => gainOf(value, other, metricDirection) > 0)
  let pick: { attempt: number; commit: string; value: number } | undefined
  let ms = 0
  for (const { number, commit } of earlier.slice(0, maxConfirmRuns)) {
    if (ms >= maxConfirmMs) break
    const sample = await holdout.once(`holdout-earlier-${commit.slice(0, 12)}`, commit, use)
    await holdout.checkouts.remove(commit)
    ms += sample.ms
    if (
      'metric' in sample &&
      beats(sample.metric, [estimate.base, estimate.result, pick?.value ?? estimate.base])
    )
      pick = { attempt: number, commit, value: sample.metric }
  }
  const isExact = !noisy && runs.every(({ site }) => site === undefined)
  if (pick === undefined || isExact) return pick ? { attempt: pick.attempt, value: pick.value } : null
  const key = `holdout-${pick.commit.slice(0, 12)}-over-${best.commit.slice(0, 12)}`
  const { finding, estimate: again } = await holdout.compare(
    { key, incumbent: best.commit, candidate: pick.commit },
    use,
  )
  const holds = finding === 'better' && again !== null && beats(again.result, [estimate.base])
  return holds ? { attempt: pick.attempt, value: again.result } : null
}
