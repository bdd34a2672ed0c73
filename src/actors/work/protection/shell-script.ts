// Follows a shell script's variables and `cd`s, to tell what it runs and in which folder.
import { posix } from 'node:path'
import { isKeyword } from '../../../machines/shell/prefixes.ts'
import { splitSubstitutions } from '../../../machines/shell/substitutions.ts'
import { tokensOfLine } from '../../../machines/shell/tokens.ts'
import { expandVariables } from '../../../machines/shell/words.ts'

/** Stands for text that is known only when the script runs. */
const unknown = '…'
const declarations = /^(export|local|readonly)$/

export interface Place {
  /** The folders that the shell may be in. */
  folders: string[]
  /** Where else to look for a path whose start is unknown: the script's folder, its parents and the root. */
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
    const expanded = words.map((word) => expandVariables(word, (name) => valueOf(name, variables)))
    const argv = expanded.slice(expanded.findIndex((word) => !isKeyword(word) && !declarations.test(word)))
    const [first = '', second = unknown, , ...listed] = argv
    const [, name, value = ''] = /^(\w+)=(.*)$/.exec(first) ?? []
    if (name !== undefined && argv.length === 1) variables.set(name, value)
    else if (first === 'for') variables.set(second, listed.length > 1 ? `{${listed.join()}}` : listed.join())
    else if (/^(cd|pushd|popd)$/.test(first)) {
      const target = argv.slice(1).find((word) => !word.startsWith('-')) ?? unknown
      place = { ...place, folders: pathsNamed(target, place) }
    } else if (first !== '') commands.push({ argv: [...first.split(' '), ...argv.slice(1)], place })
  }

  // Each line is read by itself, because a heredoc or a quoted block may hold commands too.
  const lines = script.replaceAll('\\\n', ' ').split(/\r?\n/)
  for (const line of lines.flatMap((text) => splitSubstitutions(text, unknown))) {
    let words: string[] = []
    for (const { kind, text } of tokensOfLine(line)) {
      if (kind === 'word') words.push(text)
      else if (kind !== 'comment') {
        // A redirect's file starts a new command, so that `sh < ci/run.sh` is followed.
        take(words)
        words = []
        if (text.endsWith('(')) outerPlaces.push(place)
        if (text === ')') place = outerPlaces.pop() ?? place
      }
    }
    take(words)
  }
  return commands
}

/** The variable's value, or else its default, or else the interpreter that it is named after, as `$PYTHON` is. */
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
