import { percent } from '../../../machines/arena/ranking.ts'
import { joined, msg, type Message } from '../../../machines/base/message.ts'
import { shortened, someOf } from '../../base/text.ts'
import type { ContestantEnd } from '../../store/contestants.ts'
import type { ContestantReport } from './scoreboard.ts'

const endWords = { finished: msg`finished`, failed: msg`failed`, cancelled: msg`cancelled` }

export function contestantLine(
  { id, model, score, setAside, problem }: ContestantReport,
  status: ContestantEnd['status'],
): Message {
  return joined([
    score === null
      ? msg`${id} (${model}) ${endWords[status]}.`
      : msg`${id} (${model}) ${endWords[status]}, with a provisional score of ${percent(score)}.`,
    problem && shortened(problem, 300),
    setAside.length > 0 && msg`Set aside: ${someOf(setAside)}.`,
  ])
}
