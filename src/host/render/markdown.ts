import { oneLine } from '../../actors/base/text.ts'
import type { RunReport } from '../../actors/runs/catalog.ts'
import type { ArenaDetails } from '../../actors/workflows/arena/scoreboard.ts'
import type { ResearchDetails } from '../../actors/workflows/research/details.ts'
import { percent } from '../../machines/arena/ranking.ts'
import { count, figure } from '../../machines/base/amounts.ts'
import { verdictLines } from '../workflows/research/text.ts'
import { spendText } from './report.ts'

/** For a pull request. */
export function markdownReport(report: RunReport): string {
  return [
    `# ${text(report.objective, 200)}`,
    ...(report.kind === 'research' ? researchSections(report) : matchSections(report)),
    '## Spend',
    `${spendText(report)}. Run ${report.id} is ${report.status}. ${text(report.reason ?? '')}`.trimEnd(),
  ].join('\n\n')
}

function researchSections(run: ResearchDetails): string[] {
  const { attempts, noisy, evaluator, measurements, branch, branchNote } = run
  const kept = run.kept.flatMap((number) => attempts.filter((attempt) => attempt.number === number))
  const others = attempts.filter(({ outcome }) => outcome !== 'kept')
  const value = (number: number | null): string => (number === null ? '' : figure(number))
  const [figures, verdict] = verdictLines(run)
  return [
    ...(verdict === undefined ? [] : [`**${verdict}**`]),
    text(figures ?? 'The baseline has not been measured.'),
    `The evaluator ${text(evaluator)} ran ${count(measurements, 'time')}${noisy ? ', and is noisy' : ''}.${branch === null ? '' : ` The changes are on the branch ${text(branch)}.`}`,
    ...(branchNote === null ? [] : [text(branchNote)]),
    ...section(
      'Kept',
      ['Attempt', 'Value', 'Gain', 'Model', 'Hypothesis'],
      kept.map((one) => [
        String(one.number),
        value(one.metric),
        value(one.gain),
        text(one.model ?? ''),
        text(one.hypothesis, 2000),
      ]),
    ),
    ...section(
      'Not kept',
      ['Attempt', 'Outcome', 'Value', 'Hypothesis', 'Why'],
      others.map((one) => [
        String(one.number),
        one.outcome,
        value(one.metric),
        text(one.hypothesis, 200),
        text(one.reason),
      ]),
    ),
  ]
}

function matchSections({ verdict, contestants }: ArenaDetails): string[] {
  const rows = contestants.map(({ id, model, status, score, linesChanged, message, problem }) => [
    id,
    text(model),
    status,
    score === null ? '' : percent(score),
    String(linesChanged),
    text(problem ?? message),
  ])
  return [
    ...(verdict === null ? [] : [`**${verdict}**`]),
    ...section('Contestants', ['Id', 'Model', 'Status', 'Score', 'Lines', 'Message'], rows),
  ]
}

function section(title: string, head: string[], rows: string[][]): string[] {
  if (rows.length === 0) return []
  return [
    `## ${title}`,
    [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
  ]
}

/** One line, in which nothing is markup. */
function text(words: string, chars = 400): string {
  return oneLine(words, chars).replaceAll(/[\\`*_[\]<>|~&$#!]/g, '\\$&')
}
