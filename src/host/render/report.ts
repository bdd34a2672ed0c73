// A run's report, around the parts that its kind supplies.
import { oneLine } from '../../actors/base/text.ts'
import type { RunReport } from '../../actors/runs/catalog.ts'
import type { LiveStep } from '../../actors/runs/steps.ts'
import { count, dollars, duration } from '../../machines/base/amounts.ts'
import { loadHostWorkflow } from '../workflows/table.ts'
import { statusLines } from './runs.ts'

const liveLines = 5

/** For a model. Its length does not grow with the run. */
export function briefReport(report: RunReport): Promise<string> {
  return textReport(report, 'brief')
}

export function fullReport(report: RunReport): Promise<string> {
  return textReport(report, 'full')
}

/** Undefined if the run's kind has no such data. */
export async function dataReport(report: RunReport, format: 'tsv' | 'json'): Promise<string | undefined> {
  return (await loadHostWorkflow(report.kind)).data?.(report, format)
}

async function textReport(report: RunReport, length: 'brief' | 'full'): Promise<string> {
  const { conclusion, facts, body, nextSteps } = (await loadHostWorkflow(report.kind)).text(report, length)
  const paragraphs = [
    [statusLines(report), ...conclusion],
    [
      `Objective: ${oneLine(report.objective, 300)}`,
      `Repository: ${report.repository}`,
      ...facts,
      `Spent: ${spendText(report)}`,
      `Logs: ${report.logs}`,
    ],
    length === 'full' ? report.steps.flatMap(stepLines) : [],
    report.notes.map((note) => `Note: ${note}`),
    ...body,
    report.applied === 'no' && report.appliedResult === null ? nextSteps : [appliedLine(report)],
  ]
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')
}

function stepLines({ actor, state, since, command, job, agent }: LiveStep): string[] {
  const latest = [
    ...(agent?.actions.map(({ text }) => text) ?? []),
    ...(command?.output.trimEnd().split('\n') ?? []),
  ]
  return [
    `Now: ${actor}, ${state} for ${duration(Date.now() - since)}`,
    ...(job
      ? [`  Slurm job: ${oneLine([job.id, job.state, job.node, job.reason].filter(Boolean).join(', '), 300)}`]
      : []),
    ...latest
      .filter(Boolean)
      .slice(-liveLines)
      .map((line) => `  ${oneLine(line, 160)}`),
  ]
}

export function spendText({ spend: { requests, tokens, usd, ms } }: RunReport): string {
  return [
    count(requests, 'model request'),
    count(tokens, 'token'),
    ...(usd === null ? [] : [dollars(usd)]),
    duration(ms),
  ].join(', ')
}

function appliedLine({ id, applied, appliedResult }: RunReport): string {
  if (applied === 'interrupted' || appliedResult === null)
    return `An apply was interrupted. The same command finishes it, and \`troupe apply ${id} --undo\` takes it back.`
  const { name, isCommitted } = appliedResult
  const whose = `The work of ${/^\d/.test(name) ? `attempt ${name}` : name} is ${isCommitted ? 'committed' : 'in the working tree, uncommitted'}.`
  if (applied === 'no') return `${whose} The run has a better result, which \`troupe apply ${id}\` takes.`
  return isCommitted
    ? whose
    : `${whose} \`troupe apply ${id} --undo\` takes it back, and another apply replaces it.`
}
