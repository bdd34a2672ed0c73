import * as z from 'zod'
import { msg, type Message } from '../../machines/base/message.ts'
import { quote } from '../../machines/shell/quote.ts'
import { tokensOfLine, type Token } from '../../machines/shell/tokens.ts'
import { outsideQuotes, partsOf, unquote } from '../../machines/shell/words.ts'
import { refuse } from './problems.ts'

/** A command written as one string. Quotes group words; nothing is expanded, because no shell sees it. */
export const commandLineSchema = z.string().transform((typed, context): string[] => {
  const line = process.platform === 'win32' ? withLiteralBackslashes(typed) : typed
  const quoted = JSON.stringify(typed)
  const needsShell = (problem: Message): never => {
    refuse(
      context,
      msg`${quoted} ${problem}, but commands run without a shell. Put it in a script and name the script here, or write it as sh -c '…'.`,
    )
    return z.NEVER
  }
  if (/[\r\n]/.test(line.trim())) return needsShell(msg`has several lines`)

  const unquoted = outsideQuotes(line)
  if (unquoted.includes('`')) return needsShell(msg`uses "${'`'}"`)
  if (/['"]/.test(unquoted)) refuse(context, msg`${quoted} has a quote that is never closed. Close it.`)

  const tokens = tokensOfLine(line).filter(({ text }) => text !== '\n')
  const [syntax] = tokens.flatMap(shellSyntaxIn)
  if (syntax !== undefined) return needsShell(msg`uses "${syntax}"`)

  const argv = tokens.map(({ text }) => unquote(text))
  if (/^\w+=/.test(argv[0] ?? '')) return needsShell(msg`sets a variable`)
  if (argv.length === 0) refuse(context, msg`The command is empty. Name a program and its arguments.`)
  return argv
})

/** On Windows a backslash separates folders, and escapes nothing. */
function withLiteralBackslashes(line: string): string {
  return line.replaceAll(/'[^']*'|"[^"]*"|\\/g, (part) =>
    part.startsWith("'") ? part : part.replaceAll('\\', '\\\\'),
  )
}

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
