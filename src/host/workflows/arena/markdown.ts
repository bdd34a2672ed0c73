import type { ArenaDetails } from '../../../actors/workflows/arena/scoreboard.ts'
import { percent } from '../../../machines/arena/ranking.ts'
import { escaped, tableSection } from '../../render/markdown.ts'

export function matchSections({ verdict, contestants }: ArenaDetails): string[] {
  const rows = contestants.map(({ id, model, status, score, linesChanged, message, problem }) => [
    id,
    escaped(model),
    status,
    score === null ? '' : percent(score),
    String(linesChanged),
    escaped(problem ?? message),
  ])
  return [
    ...(verdict === null ? [] : [`**${verdict}**`]),
    ...tableSection('Contestants', ['Id', 'Model', 'Status', 'Score', 'Lines', 'Message'], rows),
  ]
}
