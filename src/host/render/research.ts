import type { AttemptReport, ResearchDetails } from '../../actors/research/kind.ts'
import { attemptLine } from '../../actors/research/wording.ts'

export function researchOutcome(details: ResearchDetails): string[] {
  const { metricName, direction, baseline, best, attempts, maxExperiments, branch, branchNote } = details
  if (baseline === null || best === null) return []
  const tally = (outcome: AttemptReport['outcome']): string =>
    `${attempts.filter((attempt) => attempt.outcome === outcome).length} ${outcome}`
  const percent =
    baseline === 0
      ? ''
      : ` (${Number(((100 * Math.abs(best - baseline)) / Math.abs(baseline)).toPrecision(3))}% ${direction === 'minimize' ? 'lower' : 'higher'})`
  return [
    best === baseline
      ? `${metricName}: baseline ${baseline}, not improved`
      : `${metricName}: baseline ${baseline}, best ${best}${percent}`,
    `Attempts: ${attempts.length} of ${maxExperiments} (${tally('kept')}, ${tally('rejected')}, ${tally('failed')})`,
    branch && `Branch: ${branch}`,
    branchNote,
  ].filter((line) => line !== null)
}

/** With a limit: the latest kept attempts and the latest others, each up to that many. */
export function attemptLines({ attempts }: ResearchDetails, limit = Infinity): string[] {
  const lastOf = (isKept: boolean): AttemptReport[] =>
    attempts.filter(({ outcome }) => (outcome === 'kept') === isKept).slice(-limit)
  const shown = new Set([...lastOf(true), ...lastOf(false)])
  const leftOut = attempts.length - shown.size
  const lines = attempts.filter((attempt) => shown.has(attempt)).map(attemptLine)
  return leftOut > 0 ? [`(${leftOut} other attempts are left out)`, ...lines] : lines
}

export function hasResult({ attempts }: ResearchDetails): boolean {
  return attempts.some(({ outcome }) => outcome === 'kept')
}
