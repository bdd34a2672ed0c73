// A research run's verdict.
import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import type { Ending } from '../../../machines/lifecycle/ending.ts'
import { gainOf } from '../../../machines/measuring/direction.ts'
import { failuresOf, type Verification } from '../../../machines/measuring/verification.ts'
import { researchVerdictSchema, type ResearchVerdict } from '../../../machines/research/verdict.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Store } from '../../store/store.ts'
import type { MetricVerifier } from '../../work/verification/metric-verifier.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { pickOnHoldout } from './holdout.ts'
import type { ResearchSpec } from './spec.ts'

interface Kept {
  number: number
  commit: string
}

/** Undefined if nothing was kept. */
export async function verifyBest(
  run: RunScope,
  spec: ResearchSpec,
  verifier: MetricVerifier,
  use: Use,
): Promise<ResearchVerdict | undefined> {
  const { runId, store, log } = run
  const kept = store.attempts.kept(runId).map(({ number, commit }) => ({ number, commit: present(commit) }))
  const bestCommit = kept.at(-1)?.commit
  if (bestCommit === undefined) return undefined
  log(msg`Measuring the baseline and the best again, each in a fresh checkout.`)
  const verification = await verifier.verify(bestCommit, use, true)
  const verdict: ResearchVerdict = {
    verdict: verification.finding === 'better' ? 'improved' : 'noGainShown',
    bestCommit,
    verification,
    failedAttempts: await traceFailure(kept, verification, spec, verifier, use),
    holdoutPick:
      verification.holdout &&
      (await pickOnHoldout(kept, verification.holdout, present(verifier.holdout), use)),
  }
  // A person may have kept another attempt meanwhile.
  if (store.attempts.best(runId)?.commit !== bestCommit) return verifyBest(run, spec, verifier, use)
  store.verdicts.save(runId, researchVerdictSchema, verdict)
  return verdict
}

/** Stores the verdict of a run that ends with no verification of its best. */
export function settleVerdict({ runId, store }: RunScope, { status }: Ending): void {
  const best = store.attempts.best(runId)
  const bestCommit = best?.commit ?? null
  // Its best was verified, or else version 0.1.0 concluded it, and that verdict stands.
  if (status === 'completed' && best?.number) return
  if (store.verdicts.get(runId, researchVerdictSchema)?.bestCommit === bestCommit) return
  saveUnverified(store, runId)
}

export function saveUnverified(store: Store, runId: string): void {
  const best = store.attempts.best(runId)
  store.verdicts.save(runId, researchVerdictSchema, {
    verdict: best?.number ? 'unverified' : 'noGainShown',
    bestCommit: best?.commit ?? null,
    verification: null,
    failedAttempts: [],
    holdoutPick: null,
  })
}

async function traceFailure(
  kept: Kept[],
  verification: Verification,
  { evaluator }: ResearchSpec,
  verifier: MetricVerifier,
  use: Use,
): Promise<number[]> {
  const { finding, estimate, noisy } = verification
  if (finding === 'better' || finding === 'baseFailed' || finding === 'tooFewPairs') return []
  if (verification.holdout?.estimate === null) return []
  if (kept.length === 1) return kept.map(({ number }) => number)
  if (finding === 'gateFailed' || finding === 'resultFailed') {
    const runs = runsToSeeFailure(verification)
    return [
      await firstBroken(kept, async (commit) => 'problem' in (await verifier.tryOut(commit, runs, use))),
    ]
  }
  // Under noise, each change would need a whole verification of its own.
  if (noisy || estimate === null || finding === 'notOnHoldout' || finding === 'outsideLimits') return []
  const failed: number[] = []
  let before = estimate.base
  for (const { number, commit } of kept) {
    const sample = await verifier.tryOut(commit, 1, use)
    if ('problem' in sample || gainOf(sample.metric, before, evaluator.direction) <= 0) failed.push(number)
    if ('metric' in sample) before = sample.metric
  }
  return failed
}

/** Enough that a commit which fails as often as the best did would seldom pass them all. */
function runsToSeeFailure(verification: Verification): number {
  const failures = failuresOf(verification, 'result').length
  const runs = verification.runs.filter(({ side }) => side === 'result').length
  return failures === 0 || failures === runs ? 1 : Math.min(runs, Math.ceil((3 * runs) / failures))
}

/** Bisects. The last one is known to be broken. */
async function firstBroken(kept: Kept[], isBroken: (commit: string) => Promise<boolean>): Promise<number> {
  let [low, high] = [0, kept.length - 1]
  while (low < high) {
    const middle = Math.floor((low + high) / 2)
    if (await isBroken(present(kept[middle]).commit)) high = middle
    else low = middle + 1
  }
  return present(kept[low]).number
}
