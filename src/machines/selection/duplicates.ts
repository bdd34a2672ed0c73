import type { Evidence } from './history.ts'

export interface Scored {
  item: Evidence
  score: number
}

/**
 * Sorts the pieces best first, and drops any whose lines are all in better pieces or in `staying`, the text
 * that stays in the context. The score of a piece of a file is scaled by the share of its lines that are new.
 */
export function withoutDuplicates(candidates: Scored[], staying: string[][]): Evidence[] {
  // A line is a duplicate only if it follows the same line as before, so reordered lines count as new.
  const seen = new Map<string, Set<string>>()
  const remember = (lines: string[]): void =>
    lines.forEach((line, at) =>
      seen.set(line, (seen.get(line) ?? new Set<string>()).add(lines[at - 1] ?? '')),
    )
  const isNew = (line: string, at: number, lines: string[]): boolean =>
    at === 0 ? !seen.has(line) : !seen.get(line)?.has(lines[at - 1] ?? '')

  staying.forEach(remember)
  const distinct: Scored[] = []
  for (const { item, score } of candidates.toSorted(bestFirst)) {
    const share = item.lines.filter(isNew).length / item.lines.length
    if (!(share > 0)) continue
    distinct.push({ item, score: item.files.length > 0 ? score * share : score })
    remember(item.lines)
  }
  return distinct.sort(bestFirst).map(({ item }) => item)
}

function bestFirst(a: Scored, b: Scored): number {
  return b.score - a.score || a.item.entry.age - b.item.entry.age || a.item.place - b.item.place
}
