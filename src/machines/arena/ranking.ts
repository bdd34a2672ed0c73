// How a match's contestants rank, and who wins on the checks alone.
import { msg, type Message } from '../base/message.ts'

export interface Entrant {
  id: string
  finished: boolean
  /** Null if its checks did not all run. */
  score: number | null
  /** Without its tests, so that writing them costs nothing. */
  linesChanged: number
  /** It changed nothing that is scored, or nothing in this round. */
  isIdle?: boolean
  /** How many rivals' test sets it failed. Undefined unless it was cross-tested. */
  failedSets?: number
  failsOwnTests?: boolean
}

export interface Decision {
  winner: string | null
  explanation: Message
}

/** The percentage of the checks' weight that passed. Rounded, so that sums in a different order still tie. */
export function scoreOf(checks: { weight: number; passed: boolean }[]): number {
  const weightOf = (some: typeof checks): number => some.reduce((sum, { weight }) => sum + weight, 0)
  if (checks.length === 0) return 0
  return Number(((100 * weightOf(checks.filter(({ passed }) => passed))) / weightOf(checks)).toFixed(6))
}

export function percent(score: number): string {
  return `${Number(score.toFixed(1))}%`
}

export function byRank(a: Entrant, b: Entrant): number {
  return (
    (b.score ?? -1) - (a.score ?? -1) ||
    Number(a.isIdle ?? false) - Number(b.isIdle ?? false) ||
    (a.failedSets ?? Infinity) - (b.failedSets ?? Infinity) ||
    Number(a.failsOwnTests ?? false) - Number(b.failsOwnTests ?? false) ||
    a.linesChanged - b.linesChanged ||
    a.id.localeCompare(b.id, 'en', { numeric: true })
  )
}

export function noWinner(why: Message): Decision {
  return { winner: null, explanation: msg`There is no winner: ${why}.` }
}

/** The best of those whose agent finished wins, if it scores above the base. */
export function decide(baseScore: number, entrants: Entrant[]): Decision {
  const ranked = entrants.toSorted(byRank)
  const [first, best] = [ranked[0], ranked.find(({ finished }) => finished)]
  const base = msg`the base's ${percent(baseScore)}`
  if (first === undefined || first.score === null)
    return noWinner(msg`no contestant left work that could be checked`)
  if (best === undefined) return noWinner(msg`no agent finished`)
  if (best.score !== null && best.score > baseScore)
    return {
      winner: best.id,
      explanation: msg`${best.id} wins with ${percent(best.score)}, against ${base}.`,
    }
  if (baseScore === 100)
    return noWinner(msg`the base already passes every check, so the checks cannot tell anyone from it`)
  if (first.score === baseScore)
    return noWinner(msg`the best score equals ${base}, so the checks cannot tell anyone from it`)
  if (first.score < baseScore) return noWinner(msg`every contestant scores below ${base}`)
  return noWinner(msg`${first.id} ranks first, with ${percent(first.score)}, but its agent did not finish`)
}

/** Version 0.1.0 stored no verdict, and let only the first in rank win. Its matches keep what it told them. */
export function decideAsReleased(baseScore: number, entrants: Entrant[]): Decision {
  const ranked = entrants.toSorted(byRank)
  return decide(
    baseScore,
    ranked.map((entrant, rank) => (rank === 0 ? entrant : { ...entrant, score: null })),
  )
}
