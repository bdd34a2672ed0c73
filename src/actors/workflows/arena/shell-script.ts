// Reads a shell script well enough to tell what it runs, and in which folder.
import { posix } from 'node:path'
import { parse } from 'shell-quote'

/** Stands for text that is known only when the script runs. */
const unknown = '…'

export interface Place {
  /** The folders that the shell may be in. */
  folders: string[]
  /** Where a path that starts with something unknown may start: around the script, or at the root. */
  guesses: string[]
}

export interface ShellCommand {
  argv: string[]
  place: Place
}

export function commandsIn(script: string, start: Place): ShellCommand[] {
  const commands: ShellCommand[] = []
  const variables = new Map<string, string>()
  const outerPlaces: Place[] = []
  let place = start

  function take(words: string[]): void {
    const expanded = words.map((word) =>
      word.replaceAll(/\$\{(.*?)\}/g, (_, name: string) => valueOf(name, variables)),
    )
    const argv = expanded.slice(expanded.findIndex((word) => !keywords.test(word)))
    const [first = '', second = unknown, , ...listed] = argv
    const [, name, value = ''] = /^(\w+)=(.*)$/.exec(first) ?? []
    if (name !== undefined && argv.length === 1) variables.set(name, value)
    else if (first === 'for') variables.set(second, listed.length > 1 ? `{${listed.join()}}` : listed.join())
    else if (/^(cd|pushd|popd)$/.test(first)) {
      const target = argv.slice(1).find((word) => !word.startsWith('-')) ?? unknown
      place = { ...place, folders: pathsNamed(target, place) }
    } else if (first !== '') commands.push({ argv: [...first.split(' '), ...argv.slice(1)], place })
  }

  for (const line of script.replaceAll('\\\n', ' ').split(/\r?\n/).flatMap(withSubstitutionsApart)) {
    let words: string[] = []
    for (const token of tokensOf(line)) {
      if (typeof token === 'string') words.push(token)
      else if ('pattern' in token) words.push(token.pattern)
      else if ('op' in token) {
        take(words)
        words = []
        if (token.op === '(') outerPlaces.push(place)
        if (token.op === ')') place = outerPlaces.pop() ?? place
      }
    }
    take(words)
  }
  return commands
}

/** A variable that is not plainly set may still have a default, or be named for an interpreter, as `$PYTHON` is. */
export function valueOf(reference: string, variables: Map<string, string>): string {
  const [name = '', fallback] = reference.split(/:?[-=](.*)/)
  const value = variables.get(name) ?? fallback ?? unknown
  const interpreter = /^(python\d?|py|node|ruby|perl|bash)(_?(bin|exe|cmd))?$/i.exec(name)?.[1]
  return value === unknown ? (interpreter?.toLowerCase() ?? unknown) : value
}

/** The paths in the repository that a word may mean. */
export function pathsNamed(word: string, { folders, guesses }: Place): string[] {
  if (word.startsWith('/')) return []
  const paths = word.startsWith(unknown)
    ? [...folders, ...guesses].map((folder) => posix.join(folder, word.slice(1)))
    : folders.map((folder) => posix.join(folder, word))
  return [...new Set(paths)].filter((path) => path.split('/')[0] !== '..')
}

const keywords = /^(if|elif|then|else|while|until|do|export|local|readonly|[!{])$/

/** Each `$(command)` becomes a line of its own, ahead of the line that uses its output. */
function withSubstitutionsApart(line: string): string[] {
  const found = /\$\(([^()]*)\)|`([^`]*)`/.exec(line)
  if (found === null || /^\s*#/.test(line)) return [line]
  return [`(${found[1] ?? found[2]})`, ...withSubstitutionsApart(line.replace(found[0], unknown))]
}

/** A line of a real script may use syntax that shell-quote rejects. It then names no script that we can know. */
function tokensOf(line: string): ReturnType<typeof parse> {
  try {
    return parse(line, (name) => `\${${name}}`)
  } catch {
    return []
  }
}
