import type { Evidence } from './history.ts'

export interface Scored {
  item: Evidence
  score: number
}

/**
 * Best first, without the pieces that say nothing beyond better ones and what stays anyway.
 * A view that overlaps those is worth only its new share.
 */
export function withoutDuplicates(candidates: Scored[], staying: string[][]): Evidence[] {
  // Each line is known with the one before it: the same lines in another order are another text.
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
