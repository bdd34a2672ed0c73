// Commands inside other commands: `$(…)`, backquotes and `<(…)`.
import { quotedOrUnclosed } from './words.ts'

const quotedParts = new RegExp(String.raw`\$\$|${quotedOrUnclosed}`, 'g')

export function hasSubstitution(script: string): boolean {
  // An apostrophe in a heredoc would be mistaken for a quote, so with a heredoc all of the text is searched.
  const searched = script.includes('<<')
    ? script
    : script.replace(quotedParts, (part) => (part.startsWith('"') || part === '$$' ? part : ''))
  return /\$\(|`|[<>]\(/.test(searched)
}

/**
 * Moves each `$(…)` or backquoted command to a subshell on a line of its own, innermost first.
 * The line itself comes last, with `output` where they were. Quotes are ignored, so that none can hide a command.
 */
export function splitSubstitutions(line: string, output: string): string[] {
  if (/^\s*#/.test(line)) return [line]
  const subshells: string[] = []
  const pieces: string[] = []
  let openings: number[] = []
  for (const [piece, backquoted] of line.matchAll(/\$\(|`([^`]*)`|[^$`()]+|[^]/g)) {
    if (piece === '$(') openings.push(pieces.length)
    // Arithmetic, or a substitution with parentheses of its own, stays in the line.
    if (piece === '(') openings = []
    const opening = piece === ')' ? openings.pop() : undefined
    const command = opening === undefined ? backquoted : pieces.splice(opening).slice(1).join('')
    if (command !== undefined) subshells.push(`(${command})`)
    pieces.push(command === undefined ? piece : output)
  }
  return [...subshells, pieces.join('')]
}
