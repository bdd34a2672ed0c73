// Splits shell text into words, operators, redirects, parentheses and comments.
import { quoted, quotedOrUnclosed, unquote } from './words.ts'

const kinds = ['comment', 'redirect', 'operator', 'parenthesis', 'word'] as const

export interface Token {
  kind: (typeof kinds)[number]
  /** As written, so a word still has its quotes. A newline is an operator. */
  text: string
  start: number
}

/** One group for each of `kinds`, in that order. */
function tokenPattern(quotedPart: string): RegExp {
  const redirect = String.raw`\d{0,2}(?:<<<|<<-?|>>|>\||[<>][&(]|<>|[<>])|&>>?`
  const operator = String.raw`&&|\|\||\|&?|;;?&?|[&\n]`
  const word = String.raw`(?:[^\s'"\\$;&|<>()]+|\$\$|${quotedPart}|\$)+`
  return new RegExp(`(#.*)|(${redirect})|(${operator})|([()])|(${word})`, 'g')
}

const scriptPattern = tokenPattern(quotedOrUnclosed)
const linePattern = tokenPattern(quoted)

/** A whole script. The bodies of heredocs are skipped, and a quote that is never closed runs to the end. */
export function tokensOf(script: string): Token[] {
  const tokens: Token[] = []
  const pattern = new RegExp(scriptPattern)
  const heredocEnds: string[] = []
  let redirect = ''
  for (let match = pattern.exec(script); match; match = pattern.exec(script)) {
    const token = tokenOf(match)
    if (token.text === '\\\n') continue
    tokens.push(token)
    if (token.kind === 'word' && /^\d*<<-?$/.test(redirect)) heredocEnds.push(unquote(token.text))
    if (token.kind !== 'parenthesis') redirect = token.kind === 'redirect' ? token.text : ''
    if (token.text === '\n')
      for (const end of heredocEnds.splice(0)) pattern.lastIndex = afterLine(script, pattern.lastIndex, end)
  }
  return tokens
}

/** One line by itself. A quote that is never closed counts as a space, so the rest of the line is still read. */
export function tokensOfLine(line: string): Token[] {
  return [...line.matchAll(linePattern)].map(tokenOf)
}

function tokenOf(match: RegExpExecArray): Token {
  const kind = kinds.find((_, at) => match[at + 1] !== undefined) ?? 'word'
  return { kind, text: match[0], start: match.index }
}

function afterLine(text: string, from: number, wanted: string): number {
  for (let start = from, end = 0; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
    if (text.slice(start, end).trim() === wanted) return end + 1
  }
  return text.length
}
