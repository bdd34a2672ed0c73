import type { RunReport } from '../../../actors/runs/catalog.ts'
import type { AttemptReport, ResearchDetails } from '../../../actors/workflows/research/details.ts'
import { attemptLine } from '../../../actors/workflows/research/wording.ts'
import { count, figure, shareOf } from '../../../machines/base/amounts.ts'
import { applyHint } from '../../render/runs.ts'
import type { RunText } from '../contract.ts'

export function researchText(run: RunReport<ResearchDetails>, length: 'brief' | 'full'): RunText {
  return {
    conclusion: [],
    facts: researchOutcome(run),
    body: [attemptLines(run, length === 'brief' ? 5 : Infinity)],
    nextSteps: run.kept.length === 0 ? [] : [applyHint(run.id)],
  }
}

function researchOutcome(details: ResearchDetails): string[] {
  const { attempts, maxExperiments, branch, branchNote, baseline } = details
  if (baseline === null) return []
  const tally = (outcome: AttemptReport['outcome']): string =>
    `${attempts.filter((attempt) => attempt.outcome === outcome).length} ${outcome}`
  return [
    ...verdictLines(details),
    `Attempts: ${attempts.length} of ${maxExperiments} (${tally('kept')}, ${tally('rejected')}, ${tally('failed')})`,
    branch && `Branch: ${branch}`,
    branchNote,
  ].filter((line) => line !== null)
}

/** Once there is a fresh comparison, its figures stand in place of those that picked the best. */
export function verdictLines({
  metricName,
  verdict,
  comparison,
  noisy,
  kept,
  ...run
}: ResearchDetails): string[] {
  const estimate = comparison?.estimate
  const { baseline, best } = estimate ?? run
  if (baseline === null || best === null) return []
  const share =
    baseline === 0
      ? ''
      : ` (${shareOf(Math.abs(best - baseline), baseline)} ${best < baseline ? 'lower' : 'higher'})`
  const figures = `${metricName}: baseline ${figure(baseline)}, ${kept.length === 0 ? 'not improved' : `best ${figure(best)}${share}`}`
  const grounds = estimate
    ? `In ${count(comparison.pairs, 'fresh pair')} of measurements the gain is ${figure(estimate.gain)}, with a 95% interval of ${figure(estimate.low)} to ${figure(estimate.high)}.`
    : comparison && 'Too few pairs of measurements succeeded in time to give an interval.'
  const headline = {
    improved: 'Verdict: improved.',
    noGainShown: 'Verdict: no gain was shown.',
    unverified: 'Verdict: unverified. The metric is noisy, and the run ended before its final comparison.',
  }
  if (verdict === null) return [figures + (noisy && kept.length > 0 ? ', not yet verified' : '')]
  return [figures, [headline[verdict], grounds].filter(Boolean).join(' ')]
}

/** The latest kept attempts and the latest others, up to `limit` of each. */
function attemptLines({ attempts }: ResearchDetails, limit: number): string[] {
  const lastOf = (isKept: boolean): AttemptReport[] =>
    attempts.filter(({ outcome }) => (outcome === 'kept') === isKept).slice(-limit)
  const shown = new Set([...lastOf(true), ...lastOf(false)])
  const leftOut = attempts.length - shown.size
  const lines = attempts.filter((attempt) => shown.has(attempt)).map(attemptLine)
  return leftOut > 0 ? [`(${leftOut} other attempts are left out)`, ...lines] : lines
}
