import { parse, quote } from 'shell-quote'
import { z } from 'zod'

/** A command written as one string. Quotes group words; nothing is expanded, because no shell sees it. */
export const commandLineSchema = z.string().transform((line, context): string[] => {
  const refuse = (problem: string): never => {
    context.addIssue(
      `${JSON.stringify(line)} ${problem}, but commands run without a shell. Put it in a script, and name the script here.`,
    )
    return z.NEVER
  }
  if (/[\r\n]/.test(line.trim())) return refuse('has several lines')

  // shell-quote passes over backquotes and open quotes in silence.
  const unquoted = line.replaceAll(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g, '')
  if (unquoted.includes('`')) return refuse('uses "`"')
  if (/['"]/.test(unquoted))
    context.addIssue(`${JSON.stringify(line)} has a quote that is never closed. Close it.`)

  const argv: string[] = []
  for (const word of parse(line, () => ({ op: '$' }))) {
    if (typeof word === 'string') argv.push(word)
    else if ('pattern' in word) argv.push(word.pattern)
    else return refuse(`uses "${'op' in word ? word.op : '#'}"`)
  }
  if (/^\w+=/.test(argv[0] ?? '')) return refuse('sets a variable')
  if (argv.length === 0) context.addIssue('The command is empty. Name a program and its arguments.')
  return argv
})

export function showCommand(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote([word]))).join(' ')
}
