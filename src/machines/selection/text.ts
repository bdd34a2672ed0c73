// Text helpers that the selector's rules share.

/** Patterns look no further into a line than this, so that a minified file costs no more than any other. */
export const readLineChars = 300

/** Line numbers as viewers and grep print them: `12<tab>`, `12→`, `12: `, `Line 12:`, `a.py:12:`, `a.py-12-`. */
const numbering = /^(?: {0,8}(?:Line )?\d{1,7}(?:[\t→:|-]|$)|[^\s:]{1,200}?\.\w{1,8}(?::\d+:|-\d+-))/

export function withoutNumbering(line: string): string {
  return line.replace(numbering, '')
}

/** The lines that are not blank, without their indentation. */
export function trimmedLines(lines: string[]): string[] {
  return lines.map((line) => line.trim()).filter((line) => line !== '')
}

/** The distinct identifiers and words. Case is kept, since it tells a class from a word in a sentence. */
export function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\p{L}_][\p{L}\d_]{2,63}/gu))
}

/** One line of at most `most` characters. */
export function clipped(text: string, most: number): string {
  const line = text
    .trim()
    .slice(0, most * 4)
    .replace(/\s+/g, ' ')
  return line.length <= most ? line : `${line.slice(0, most - 1).toWellFormed()}…`
}

/** The first lines that fit in `room` characters, each counted with its line break. */
export function fitting(lines: readonly string[], room: number): string[] {
  let used = 0
  const over = lines.findIndex((line) => (used += line.length + 1) > room)
  return lines.slice(0, over < 0 ? undefined : over)
}

export function sizeOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0)
}
