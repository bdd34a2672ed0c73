export interface Section {
  /** The match itself. */
  summary: string
  /** The text since the match before, and up to the next. */
  before: string
  after: string
}

export function sections(text: string, pattern: RegExp): Section[] {
  const matches = [...text.matchAll(pattern)]
  const end = (match?: RegExpExecArray): number => (match ? match.index + match[0].length : 0)
  return matches.map((match, index) => ({
    summary: match[0],
    before: text.slice(end(matches[index - 1]), match.index),
    after: text.slice(end(match), matches[index + 1]?.index),
  }))
}

/** The first group of each match, or else the match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? match[0])
}

/** The number in the first group, or 0. */
export function numberIn(text: string, pattern: RegExp): number {
  return Number(pattern.exec(text)?.[1] ?? 0)
}

/** The 3 in "3 passed". */
export function countOf(text: string, word: string): number {
  return numberIn(text, new RegExp(`\\b(\\d+) ${word}\\b`))
}
