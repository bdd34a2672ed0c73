import * as z from 'zod'
import { quote } from '../../machines/shell/quote.ts'
import { tokensOfLine, type Token } from '../../machines/shell/tokens.ts'
import { outsideQuotes, partsOf, unquote } from '../../machines/shell/words.ts'

/** A command written as one string. Quotes group words; nothing is expanded, because no shell sees it. */
export const commandLineSchema = z.string().transform((line, context): string[] => {
  const refuse = (problem: string): never => {
    context.addIssue(
      `${JSON.stringify(line)} ${problem}, but commands run without a shell. Put it in a script, and name the script here.`,
    )
    return z.NEVER
  }
  if (/[\r\n]/.test(line.trim())) return refuse('has several lines')

  const unquoted = outsideQuotes(line)
  if (unquoted.includes('`')) return refuse('uses "`"')
  if (/['"]/.test(unquoted))
    context.addIssue(`${JSON.stringify(line)} has a quote that is never closed. Close it.`)

  const tokens = tokensOfLine(line).filter(({ text }) => text !== '\n')
  const [syntax] = tokens.flatMap(shellSyntaxIn)
  if (syntax !== undefined) return refuse(`uses "${syntax}"`)

  const argv = tokens.map(({ text }) => unquote(text))
  if (/^\w+=/.test(argv[0] ?? '')) return refuse('sets a variable')
  if (argv.length === 0) context.addIssue('The command is empty. Name a program and its arguments.')
  return argv
})

export function showCommand(argv: readonly string[]): string {
  return argv.map(quote).join(' ')
}

/** The symbols in a token that only a shell could act on. */
function shellSyntaxIn({ kind, text }: Token): string[] {
  if (kind === 'comment') return ['#']
  if (kind !== 'word') return [text.replace(/^\d+/, '')]
  return partsOf(text).flatMap((part) =>
    part.quoting === 'literal' ? [] : (part.text.match(part.quoting === 'double' ? /\$/ : /[$#]/) ?? []),
  )
}
