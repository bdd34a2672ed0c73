import { clipStart, listSome, oneLine, plain } from '../../../actors/base/text.ts'
import type { RunReport } from '../../../actors/runs/catalog.ts'
import type {
  ArenaDetails,
  CheckReport,
  ContestantReport,
} from '../../../actors/workflows/arena/scoreboard.ts'
import { percent } from '../../../machines/arena/ranking.ts'
import { count, dollars, duration } from '../../../machines/base/amounts.ts'
import type { InEnglish } from '../../../machines/base/message.ts'
import { table } from '../../render/format.ts'
import { applyHint } from '../../render/runs.ts'
import type { RunText } from '../contract.ts'
import { disagreements, editedExpectations, matrixOf, opinionExcerpts, type Excerpt } from './cross-tests.ts'
import { checkRemarks, roundLines, scoresRestOn } from './evidence.ts'

export function matchText(match: RunReport<ArenaDetails>, length: 'brief' | 'full'): RunText {
  const {
    id,
    verdict,
    grounds,
    reason,
    winner,
    contestants,
    changedExpectations: [changer],
  } = match
  const most = length === 'brief' ? 3 : Infinity
  const hasWork = contestants.some(({ files, setAside }) => files.length + setAside.length > 0)
  const hasSetAside = contestants.some(({ setAside }) => setAside.length > 0)
  return {
    conclusion: [verdict === reason ? null : verdict, grounds].filter((line) => line !== null),
    facts: roundLines(match).map((line) => oneLine(line, 300)),
    body: [
      [...scoreboardLines(match), ...scoresRestOn(match)],
      matrixLines(match),
      ...[disagreements, editedExpectations, opinionExcerpts].flatMap((of) =>
        of(match).slice(0, most).map(excerptLines),
      ),
      ...contestantParagraphs(match, length === 'brief' ? 0 : 600),
    ],
    nextSteps: [
      ...(changer === undefined
        ? []
        : [
            `To accept the changed tests, a person applies code and tests together: \`troupe apply ${id} ${changer} --include-set-aside\`.`,
          ]),
      ...(hasWork ? [applyHint(`${id} ${winner ?? '<contestant>'}`)] : []),
      ...(hasSetAside ? ['With --include-set-aside, both cover what was set aside too.'] : []),
    ],
  }
}

function matrixLines(match: InEnglish<ArenaDetails>): string[] {
  const { head, rows } = matrixOf(match)
  return rows.length === 0
    ? []
    : [
        table(
          head.map((title) => title.replace(/^(Tests of|on|The set)/, (word) => word.toUpperCase())),
          rows,
        ),
      ]
}

function excerptLines({ title, text }: Excerpt): string[] {
  return [
    title,
    ...plain(text)
      .split('\n')
      .filter(Boolean)
      .map((line) => `    ${line}`),
  ]
}

function scoreboardLines({ baseScore, contestants, winner }: InEnglish<ArenaDetails>): string[] {
  const scoreText = (score: number | null): string => (score === null ? '-' : percent(score))
  const rows = contestants.map(
    ({ id, model, effort, status, score, files, linesChanged, setAside, tokens, costUsd, ms }) => [
      id,
      oneLine(effort === null ? model : `${model} (${effort})`, 50),
      id === winner ? 'winner' : status,
      scoreText(score),
      `${count(files.length, 'file')}, ${count(linesChanged, 'line')}${setAside.length > 0 ? ` (${setAside.length} set aside)` : ''}`,
      tokens.toLocaleString('en-US'),
      costUsd === null ? '?' : dollars(costUsd),
      duration(ms),
    ],
  )
  const head = ['ID', 'MODEL', 'STATUS', 'SCORE', 'CHANGED', 'TOKENS', 'COST', 'TIME']
  return [table(head, [...rows, ['base', '', '', scoreText(baseScore), '', '', '', '']])]
}

/** `outputChars` is how much of the end of each failed check's output to show. */
function contestantParagraphs(
  { baseChecks, contestants }: InEnglish<ArenaDetails>,
  outputChars: number,
): string[][] {
  const ofContestant = (contestant: InEnglish<ContestantReport>): string[] => {
    const { id, problem, message, setAside, unscored, leftOut, checks, tries, standingTry } = contestant
    const lines = [
      problem && oneLine(problem, 300),
      tries > 1 && `It had ${tries} tries, and try ${standingTry} stands.`,
      message && `It said: ${oneLine(message, 300)}`,
      setAside.length > 0 && `Set aside, as changes to what judges it: ${listSome(setAside)}`,
      unscored.length > 0 && `New tests, applied with it but not scored: ${listSome(unscored)}`,
      leftOut.length > 0 && `Left out of its commit: ${listSome(leftOut)}`,
      ...checks.map((check) => checkLine(check, outputChars)),
    ].filter((line) => typeof line === 'string' && line !== '')
    return lines.length === 0 ? [] : [`${id}:`, ...lines.map((line) => `  ${line}`)]
  }
  const ofBase =
    baseChecks.length === 0
      ? []
      : ['base:', ...baseChecks.map((check) => `  ${checkLine(check, outputChars)}`)]
  return [...contestants.map(ofContestant), ofBase]
}

function checkLine(check: InEnglish<CheckReport>, outputChars: number): string {
  const { command, passed, failure, output } = check
  const remarks = checkRemarks(check).join('; ')
  const line = `${passed ? 'pass' : 'FAIL'}  ${command}${failure === null ? '' : `: ${failure}`}${remarks && ` (${remarks})`}`
  if (passed || output === '' || outputChars === 0) return line
  return [line, ...clipStart(output, outputChars).split('\n')].join('\n        ')
}
