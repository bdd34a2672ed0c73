import { oneLine } from '../../actors/base/text.ts'
import type { RunReport } from '../../actors/runs/catalog.ts'
import { count, dollars, duration } from '../../machines/base/amounts.ts'
import { contestantParagraphs, scoreboardLines } from '../workflows/arena/text.ts'
import { attemptLines, researchOutcome } from '../workflows/research/text.ts'
import { statusLines } from './runs.ts'

/** For a model. Its length does not grow with the run. */
export function briefReport(report: RunReport): string {
  return render(report, report.kind === 'arena' ? contestantParagraphs(report, 0) : [attemptLines(report, 5)])
}

export function fullReport(report: RunReport): string {
  return render(report, report.kind === 'arena' ? contestantParagraphs(report, 600) : [attemptLines(report)])
}

export function spendText({ spend: { requests, tokens, usd, ms } }: RunReport): string {
  return [
    count(requests, 'model request'),
    count(tokens, 'token'),
    ...(usd === null ? [] : [dollars(usd)]),
    duration(ms),
  ].join(', ')
}

function render(report: RunReport, particulars: string[][]): string {
  const paragraphs = [
    [
      statusLines(report),
      ...(report.kind === 'arena' && report.verdict !== null && report.verdict !== report.reason
        ? [report.verdict]
        : []),
    ],
    [
      `Objective: ${oneLine(report.objective, 300)}`,
      `Repository: ${report.repository}`,
      ...(report.kind === 'research' ? researchOutcome(report) : []),
      `Spent: ${spendText(report)}`,
      `Logs: ${report.logs}`,
    ],
    report.notes.map((note) => `Note: ${note}`),
    report.kind === 'arena' ? scoreboardLines(report) : [],
    ...particulars,
    nextSteps(report),
  ]
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')
}

function nextSteps(report: RunReport): string[] {
  const { id, applied } = report
  if (applied === 'interrupted')
    return [
      `An apply was interrupted. The same command finishes it, and \`troupe apply ${id} --undo\` takes it back.`,
    ]
  if (applied === 'yes')
    return [
      `A result was applied. \`troupe apply ${id} --undo\` takes it back, and another apply replaces it.`,
    ]
  if (
    report.kind === 'research'
      ? report.kept.length === 0
      : report.contestants.every(({ files, setAside }) => files.length + setAside.length === 0)
  )
    return []
  const what = report.kind === 'research' ? id : `${id} ${report.winner ?? '<contestant>'}`
  return [
    `The working tree is unchanged. A person can read the change with \`troupe diff ${what}\` and take it with \`troupe apply ${what}\` (in dsh, start with /troupe).`,
    ...(report.kind === 'arena' && report.contestants.some(({ setAside }) => setAside.length > 0)
      ? ['With --include-set-aside, both cover what was set aside too.']
      : []),
  ]
}
