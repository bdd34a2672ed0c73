// Which commands a script runs. Variables and substitutions are not expanded.
import { baseName } from './base-name.ts'
import { withoutPrefixes } from './prefixes.ts'
import { tokensOf } from './tokens.ts'
import { unquote } from './words.ts'

export interface SimpleCommand {
  /** The program and its arguments, without quotes, assignments, redirects or wrappers such as `timeout`. */
  words: string[]
  /** The files that its output is redirected to. */
  writesTo: string[]
  /** The operator after it: `|`, `&&`, `||`, `&`, `;`, or '' if there is no other command and no `&`. */
  followedBy: string
}

/** Each `bash -c` inside another reads the text again, so a limit keeps the time linear. */
const deepestNesting = 16

/** The simple commands in order. A `bash -c` is replaced by the commands of its script. */
export function splitShell(script: string): SimpleCommand[] {
  return nestedCommandsOf(script, 0).map((command, at, all) =>
    at === all.length - 1 && command.followedBy !== '&' ? { ...command, followedBy: '' } : command,
  )
}

/** The text between each `&&`, `;` or newline, including those in the script of a `bash -c`. */
export function statementsOf(script: string): string[] {
  const statements = ['']
  for (const piece of piecesOf(script, 0)) {
    if (endsStatement(piece)) statements.push('')
    else statements[statements.length - 1] += piece
  }
  return statements
}

function endsStatement(piece: string): boolean {
  return /^(?:&&|;|\n)/.test(piece)
}

/** The text of each command, and the operators between them. */
function piecesOf(script: string, depth: number): string[] {
  const pieces: string[] = []
  let from: number | undefined
  for (const { kind, text, start } of tokensOf(script)) {
    from ??= start
    if (kind !== 'operator') continue
    pieces.push(script.slice(from, start), text)
    from = undefined
  }
  if (from !== undefined) pieces.push(script.slice(from))
  return pieces.flatMap((piece) => {
    const inline = inlineScriptOf(commandsOf(piece)[0]?.words ?? [], depth)
    const inner = inline === undefined ? [] : piecesOf(inline, depth + 1)
    return inner.some(endsStatement) ? inner : [piece]
  })
}

function nestedCommandsOf(script: string, depth: number): SimpleCommand[] {
  return commandsOf(script).flatMap((command) => {
    const inline = inlineScriptOf(command.words, depth)
    const inner = inline === undefined ? [] : nestedCommandsOf(inline, depth + 1)
    const last = inner.pop()
    if (last === undefined) return [command]
    return [...inner, { ...command, words: last.words, writesTo: [...last.writesTo, ...command.writesTo] }]
  })
}

function commandsOf(script: string): SimpleCommand[] {
  const commands: SimpleCommand[] = []
  let [words, writesTo, redirect]: [string[], string[], string] = [[], [], '']
  const finish = (followedBy: string): void => {
    commands.push({ words: withoutPrefixes(words), writesTo, followedBy })
    ;[words, writesTo, redirect] = [[], [], '']
  }
  for (const { kind, text } of tokensOf(script)) {
    if (kind === 'redirect') redirect = text
    else if (kind === 'operator') finish(/^[;\n]/.test(text) ? ';' : text.replace('|&', '|'))
    else if (kind === 'word') {
      const word = unquote(text)
      if (redirect === '') words.push(word)
      else if (writesFile(redirect, word)) writesTo.push(word)
      redirect = ''
    }
  }
  finish('')
  return commands.filter((command) => command.words.length > 0 || command.writesTo.length > 0)
}

function writesFile(redirect: string, target: string): boolean {
  const isDescriptor = redirect.endsWith('&') && /^(?:\d+|-)$/.test(target)
  return redirect.includes('>') && !isDescriptor && !/^\/dev\/(?:null|stdout|stderr)$/.test(target)
}

/** The script of a `bash -c`. */
function inlineScriptOf(words: string[], depth: number): string | undefined {
  if (depth >= deepestNesting || !/^(?:ba|z|da)?sh$/.test(baseName(words[0] ?? ''))) return undefined
  const flag = words.findIndex((word) => /^-[a-z]{0,4}c$/.test(word))
  return flag < 0 ? undefined : words[flag + 1]
}
