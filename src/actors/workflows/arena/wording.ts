import { percent } from '../../../machines/arena/ranking.ts'
import { listSome, oneLine } from '../../base/text.ts'
import type { ContestantReport } from './scoreboard.ts'

export function contestantLine({ id, model, status, score, setAside, problem }: ContestantReport): string {
  return [
    `${id} (${model}) ${status}${score === null ? '' : `, with a provisional score of ${percent(score)}`}.`,
    problem && oneLine(problem, 300),
    setAside.length > 0 && `Set aside: ${listSome(setAside)}.`,
  ]
    .filter(Boolean)
    .join(' ')
}
