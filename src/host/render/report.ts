import type { RunReport } from '../../actors/catalog.ts'
import { oneLine } from '../../actors/text.ts'
import { count, duration } from '../../machines/spend.ts'
import { attemptLines, hasResult, researchOutcome } from './research.ts'
import { statusLines } from './runs.ts'

/** For a model. Its length does not grow with the run. */
export function briefReport(report: RunReport): string {
  return render(report, 5)
}

export function fullReport(report: RunReport): string {
  return render(report, Infinity)
}

function render(report: RunReport, attemptLimit: number): string {
  const { requests, tokens, ms } = report.spend
  const paragraphs = [
    [statusLines(report)],
    [
      `Objective: ${oneLine(report.objective, 300)}`,
      `Repository: ${report.repository}`,
      ...researchOutcome(report),
      `Spent: ${count(requests, 'model request')}, ${count(tokens, 'token')}, ${duration(ms)}`,
      `Logs: ${report.logs}`,
    ],
    report.notes.map((note) => `Note: ${note}`),
    attemptLines(report, attemptLimit),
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
    return [`An apply was interrupted. \`troupe apply ${id}\` finishes it, and \`--undo\` takes it back.`]
  if (applied === 'yes') return [`The result was applied. \`troupe apply ${id} --undo\` takes it back.`]
  if (!hasResult(report)) return []
  return [
    `The working tree is unchanged. A person can read the result with \`troupe diff ${id}\` and take it with \`troupe apply ${id}\` (in dsh: \`/troupe apply ${id}\`).`,
  ]
}
