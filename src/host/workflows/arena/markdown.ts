import type { ArenaDetails } from '../../../actors/workflows/arena/scoreboard.ts'
import { percent } from '../../../machines/arena/ranking.ts'
import type { InEnglish } from '../../../machines/base/message.ts'
import { codeBlock, escaped, tableSection } from '../../render/markdown.ts'
import { disagreements, editedExpectations, matrixOf, opinionExcerpts, type Excerpt } from './cross-tests.ts'
import { checkRemarks, roundLines, scoresRestOn } from './evidence.ts'

export function matchSections(match: InEnglish<ArenaDetails>): string[] {
  const { verdict, grounds, baseChecks, contestants } = match
  const rows = contestants.map(({ id, model, status, score, linesChanged, message, problem }) => [
    id,
    escaped(model),
    status,
    score === null ? '' : percent(score),
    String(linesChanged),
    escaped(problem ?? message),
  ])
  const checkRows = [...contestants, { id: 'base', checks: baseChecks }].flatMap(({ id, checks }) =>
    checks.map((check) => [
      id,
      escaped(check.command),
      check.failure === null ? 'passed' : escaped(`failed: ${check.failure}`),
      checkRemarks(check).join('; '),
    ]),
  )
  const matrix = matrixOf(match)
  return [
    ...(verdict === null ? [] : [`**${verdict}**`]),
    ...(grounds === null ? [] : [grounds]),
    ...roundLines(match).map((line) => escaped(line, 2000)),
    ...tableSection('Contestants', ['Id', 'Model', 'Status', 'Score', 'Lines', 'Message'], rows),
    ...scoresRestOn(match).map((line) => escaped(line, 2000)),
    ...tableSection('Cross-tests', matrix.head, matrix.rows),
    ...excerptSection('Where they disagree', disagreements(match)),
    ...excerptSection('Changed expectations', editedExpectations(match)),
    ...excerptSection("The judge's opinions", opinionExcerpts(match)),
    ...tableSection('Checks', ['Id', 'Command', 'Result', 'Evidence'], checkRows),
  ]
}

function excerptSection(heading: string, excerpts: Excerpt[]): string[] {
  const blocks = excerpts.flatMap(({ title, text }) => [
    escaped(title, 600),
    ...(text === '' ? [] : [codeBlock(text, 'text')]),
  ])
  return blocks.length === 0 ? [] : [`## ${heading}`, ...blocks]
}
