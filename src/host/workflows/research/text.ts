import { oneLine } from '../../../actors/base/text.ts'
import type { RunReport } from '../../../actors/runs/catalog.ts'
import type { ProposerNote } from '../../../actors/store/proposer-notes.ts'
import type { AttemptReport, ResearchDetails } from '../../../actors/workflows/research/details.ts'
import { attemptLine, leftOutLine } from '../../../actors/workflows/research/wording.ts'
import { figure, metricTitle } from '../../../machines/base/amounts.ts'
import { english, verbatim, type InEnglish } from '../../../machines/base/message.ts'
import { explainFinding } from '../../../machines/measuring/verification.ts'
import { applyHint } from '../../render/runs.ts'
import { changeNote, finalRunParagraphs, gainLine, holdoutLines } from '../../render/verification.ts'
import type { RunText } from '../contract.ts'

export function researchText(run: RunReport<ResearchDetails>, length: 'brief' | 'full'): RunText {
  return {
    conclusion: [],
    facts: researchOutcome(run),
    body:
      length === 'brief'
        ? [attemptLines(run, 5)]
        : [attemptLines(run, Infinity), noteLines(run), ...finalRunParagraphs(run.verification, 'Best')],
    nextSteps: run.kept.length === 0 ? [] : [applyHint(run.id)],
  }
}

export function standing(run: InEnglish<ResearchDetails>): string {
  const { attempts, maxExperiments, baseline, best } = run
  if (baseline === null) return 'no baseline yet'
  return `${attempts.length} of ${maxExperiments} attempts, best ${metricTitle(run)} ${valueBeside(baseline, best)}`
}

/** An attempt that was kept by hand may have no value. */
function valueBeside(baseline: number, best: number | null): string {
  return best === null ? 'not measured' : figure(best) + changeNote(baseline, best)
}

function researchOutcome(details: InEnglish<ResearchDetails>): string[] {
  const { attempts, maxExperiments, branch, branchNote, baseline, forecast } = details
  if (baseline === null) return []
  const tally = (outcome: InEnglish<AttemptReport>['outcome']): string =>
    `${attempts.filter((attempt) => attempt.outcome === outcome).length} ${outcome}`
  return [
    ...verdictLines(details),
    `Attempts: ${attempts.length} of ${maxExperiments} (${tally('kept')}, ${tally('rejected')}, ${tally('failed')})`,
    forecast,
    branch && `Branch: ${branch}`,
    branchNote,
  ].filter((line) => line !== null)
}

/** Once the best is verified, the final runs' figures stand in place of those that picked it. */
export function verdictLines(run: InEnglish<ResearchDetails>): string[] {
  const { verdict, verification, comparison, kept, holdoutPick: pick } = run
  const final = verification?.estimate
  const { baseline, best } = final
    ? { baseline: final.base, best: final.result }
    : (comparison?.estimate ?? run)
  if (baseline === null) return []
  const byHand = run.attempts.find(({ number, keptByHand }) => keptByHand && number === kept.at(-1))
  const figures = `${metricTitle(run)}: baseline ${figure(baseline)}, ${kept.length === 0 ? 'not improved' : `best ${valueBeside(baseline, best)}`}`
  const isProvisional = kept.length > 0 && verdict !== 'improved' && !final && !comparison?.estimate
  const headline = {
    improved: 'Verdict: improved.',
    noGainShown: 'Verdict: no gain was shown.',
    unverified: 'Verdict: unverified. The run ended before its final verification.',
  }
  return [
    figures + (isProvisional ? ', not verified' : ''),
    ...(verdict === null ? [] : [[headline[verdict], grounds(run)].filter(Boolean).join(' ')]),
    ...holdoutLines(verification, ['baseline', 'best']),
    ...(byHand ? [`The best is attempt ${byHand.number}. ${oneLine(byHand.reason, 300)}`] : []),
    ...(pick === null
      ? []
      : [
          `Attempt ${pick.attempt} does better on the hold-out, at ${figure(pick.value)}. It was picked on the hold-out, so that value flatters it.`,
        ]),
  ]
}

function noteLines({ proposerNotes }: InEnglish<ResearchDetails>): string[] {
  const lines = proposerNotes.map(
    (note) => `  ${noteKindWords[note.kind]} (${noteSource(note)}): ${note.text}`,
  )
  return lines.length === 0 ? [] : ["The proposers' notes:", ...lines]
}

export const noteKindWords = { learned: 'Learned', next: 'To try next' }

export function noteSource({ attempt, earlierRun }: ProposerNote): string {
  return `attempt ${attempt}${earlierRun === null ? '' : ` of run ${earlierRun}`}`
}

function grounds({ verification, comparison }: InEnglish<ResearchDetails>): string | null {
  if (verification?.finding === 'better') return gainLine(verification)
  if (verification?.finding === 'notOnHoldout') return english(explainFinding(verification, 'best'))
  if (verification !== null)
    return [english(explainFinding(verification, 'best')), gainLine(verification)].filter(Boolean).join(' ')
  if (comparison === null) return null
  // A run that version 0.1.0 finished has only this.
  return comparison.estimate === null
    ? 'Too few pairs of measurements succeeded in time to give an interval.'
    : gainLine({ ...comparison, noisy: true })
}

/** The latest kept attempts and the latest others, up to `limit` of each. */
function attemptLines({ attempts }: InEnglish<ResearchDetails>, limit: number): string[] {
  const lastOf = (isKept: boolean): InEnglish<AttemptReport>[] =>
    attempts.filter(({ outcome }) => (outcome === 'kept') === isKept).slice(-limit)
  const shown = new Set([...lastOf(true), ...lastOf(false)])
  const leftOut = attempts.length - shown.size
  const lines = attempts
    .filter((attempt) => shown.has(attempt))
    .flatMap((one) => [
      english(attemptLine({ ...one, reason: verbatim(one.reason) })),
      ...(one.leftOut.length > 0 ? [`  ${oneLine(english(leftOutLine(one.leftOut)), 300)}`] : []),
    ])
  return leftOut > 0 ? [`(${leftOut} other attempts are left out)`, ...lines] : lines
}
