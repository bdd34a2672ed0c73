import type { ArenaDetails } from '../../../actors/workflows/arena/scoreboard.ts'
import { percent } from '../../../machines/arena/ranking.ts'
import type { InEnglish } from '../../../machines/base/message.ts'
import { escaped, tableSection } from '../../render/markdown.ts'
import { checkRemarks, scoresRestOn } from './evidence.ts'

export function matchSections(match: InEnglish<ArenaDetails>): string[] {
  const { verdict, baseChecks, contestants } = match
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
  return [
    ...(verdict === null ? [] : [`**${verdict}**`]),
    ...tableSection('Contestants', ['Id', 'Model', 'Status', 'Score', 'Lines', 'Message'], rows),
    ...scoresRestOn(match),
    ...tableSection('Checks', ['Id', 'Command', 'Result', 'Evidence'], checkRows),
  ]
}
