import { oneLine } from '../../../actors/base/text.ts'
import type { RunReport } from '../../../actors/runs/catalog.ts'
import type { CompareDetails, SideReport } from '../../../actors/workflows/compare/details.ts'
import { figure, metricTitle } from '../../../machines/base/amounts.ts'
import type { InEnglish } from '../../../machines/base/message.ts'
import { escaped } from '../../render/markdown.ts'
import {
  changeNote,
  finalRunParagraphs,
  finalRunSections,
  gainLine,
  holdoutLines,
} from '../../render/verification.ts'
import type { RunText } from '../contract.ts'

const verdictWords = { improved: 'improved', worse: 'worse', noGainShown: 'no gain was shown' }

export function compareText(run: RunReport<CompareDetails>, length: 'brief' | 'full'): RunText {
  const { verdict, comparison, reason } = run
  return {
    conclusion: comparison === null || comparison.reason === reason ? [] : [comparison.reason],
    facts: [
      ...sideLines(run),
      ...evidenceLines(run),
      ...(verdict === null ? [] : [`Verdict: ${verdictWords[verdict]}.`]),
    ],
    body: length === 'full' ? finalRunParagraphs(run.verification, 'Candidate') : [],
    nextSteps: [],
  }
}

export function compareSections(run: RunReport<CompareDetails>): string[] {
  return [
    ...(run.verdict === null ? [] : [`**Verdict: ${verdictWords[run.verdict]}.**`]),
    ...[...evidenceLines(run), ...sideLines(run), ...run.notes].map((line) => escaped(line)),
    ...finalRunSections(run.verification, 'Candidate'),
  ]
}

function sideLines({ sides }: InEnglish<CompareDetails>): string[] {
  const named = ({ revision, commit }: SideReport): string =>
    `${oneLine(revision ?? 'the working tree', 100)} (${commit.slice(0, 12)})`
  return [`Base: ${named(sides.base)}`, `Candidate: ${named(sides.candidate)}`]
}

function evidenceLines(run: InEnglish<CompareDetails>): string[] {
  const { verification, sides, maxPairs } = run
  if (!verification?.estimate) return [`Pairs measured: ${sides.base.values.length} of at most ${maxPairs}`]
  const { base, result } = verification.estimate
  return [
    `${metricTitle(run)}: base ${figure(base)}, candidate ${figure(result)}${changeNote(base, result)}`,
    gainLine(verification) ?? '',
    ...holdoutLines(verification, ['base', 'candidate']),
  ]
}
