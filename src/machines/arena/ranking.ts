// Who wins a match. No model has a say.

export interface Entrant {
  id: string
  finished: boolean
  /** Null if its checks did not all run. */
  score: number | null
  linesChanged: number
}

export interface Decision {
  winner: string | null
  explanation: string
}

/** The percentage of the checks' weight that passed. Rounded, so that sums in a different order still tie. */
export function scoreOf(checks: { weight: number; passed: boolean }[]): number {
  const weightOf = (some: typeof checks): number => some.reduce((sum, { weight }) => sum + weight, 0)
  return Number(((100 * weightOf(checks.filter(({ passed }) => passed))) / weightOf(checks)).toFixed(6))
}

export function percent(score: number): string {
  return `${Number(score.toFixed(1))}%`
}

export function byRank(a: Entrant, b: Entrant): number {
  return (
    (b.score ?? -1) - (a.score ?? -1) ||
    a.linesChanged - b.linesChanged ||
    a.id.localeCompare(b.id, 'en', { numeric: true })
  )
}

export function decide(baseScore: number, entrants: Entrant[]): Decision {
  const [first] = entrants.toSorted(byRank)
  const noWinner = (why: string): Decision => ({ winner: null, explanation: `There is no winner: ${why}.` })
  const base = `the base's ${percent(baseScore)}`
  if (first === undefined || first.score === null)
    return noWinner('no contestant left work that could be checked')
  if (!entrants.some(({ finished }) => finished)) return noWinner('no agent finished')
  if (baseScore === 100)
    return noWinner('the base already passes every check, so the checks cannot tell anyone from it')
  if (first.score === baseScore)
    return noWinner(`the best score equals ${base}, so the checks cannot tell anyone from it`)
  if (first.score < baseScore) return noWinner(`every contestant scores below ${base}`)
  if (!first.finished)
    return noWinner(`${first.id} ranks first, with ${percent(first.score)}, but its agent did not finish`)
  return { winner: first.id, explanation: `${first.id} wins with ${percent(first.score)}, against ${base}.` }
}
