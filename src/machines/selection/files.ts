// Which files a step looks at and changes, through file tools or through the shell.
import type { Step } from '../session/step.ts'
import { baseName } from '../shell/base-name.ts'
import { splitShell, type SimpleCommand } from '../shell/commands.ts'
import { mayWrite } from '../shell/writes.ts'

export interface FileUse {
  /** The files whose text the step's output shows. */
  viewed: string[]
  changed: string[]
  /** The step may have changed files that it does not name, as `git stash` does. */
  changesUnnamedFiles?: boolean
  /** The tool prefixes its output with line numbers. Otherwise a leading number is part of the text. */
  numbered?: boolean
  /** The output is search matches or a listing, not continuous text. */
  searches?: boolean
}

/** `scripts` maps each script that the agent wrote to the files that it changes. A later step may run it. */
export function fileUseOf(step: Step, scripts: Map<string, string[]>): FileUse {
  if (step.kind !== 'call' || step.call.tool === 'other') return { viewed: [], changed: [] }
  const { call } = step
  if (call.tool === 'bash') return shellUse(call.command, scripts)
  if (call.tool === 'patch') return { viewed: [], changed: step.isError ? [] : call.paths.map(normalPath) }
  const paths = call.path === undefined || step.isError ? [] : [normalPath(call.path)]
  if (call.tool === 'write') scripts.set(baseName(call.path), writtenByScript(call.content))
  if (call.tool === 'search')
    return { viewed: paths.filter(isPath), changed: [], numbered: true, searches: true }
  return { viewed: paths, changed: call.tool === 'read' ? [] : paths, numbered: true }
}

const viewer = /^(?:cat|nl|sed|head|tail|awk|grep|egrep|rg|bat|git)$/
const interpreter = /^(?:python[\d.]*|node|tsx|ruby|perl|bash|sh)$/

function shellUse(command: string, scripts: Map<string, string[]>): FileUse {
  const use: FileUse = { viewed: [], changed: [] }
  const writes = mayWrite(command)
  const scripted = writtenByScript(command)
  for (const part of splitShell(command)) {
    const [path = '', ...args] = part.words
    const program = baseName(path)
    const paths = args.filter(isPath).map(normalPath)
    const changed = writes ? [...part.writesTo.map(normalPath), ...changedBy(part, paths)] : []
    for (const file of part.writesTo) scripts.set(baseName(file), scripted)
    if (interpreter.test(program)) {
      const inline = paths.length === 0 || args.some((word) => /^-[ce]?$/.test(word))
      changed.push(...(inline ? scripted : (scripts.get(baseName(paths[0] ?? '')) ?? [])))
    }
    for (const file of changed) use.changed.push(file)
    if (changed.length === 0 && viewer.test(program)) for (const file of paths) use.viewed.push(file)
    if (changed.length === 0 && bulkEdit.test(part.words.slice(0, 8).join(' ')))
      use.changesUnnamedFiles = true
    if (numbersLines(part)) use.numbered = true
    if (searches(part)) use.searches = true
  }
  return use
}

const bulkEdit =
  /^git (?:stash(?! list| show)|reset --hard|checkout(?! -b)|restore|apply|pull|merge |rebase|revert)|^(?:patch|cargo fmt|go fmt)|--(?:write|fix)\b|^sed -i/

function numbersLines({ words }: SimpleCommand): boolean {
  const asked = words.some((word) => /^-[a-zA-Z]{0,4}n|^--line-number$/.test(word))
  return words[0] === 'nl' || (asked && /^(?:cat|(?:git )?e?grep|rg) /.test(`${words[0]} ${words[1]} `))
}

function searches({ words }: SimpleCommand): boolean {
  const withContext = words.some((word) => /^-[a-z]{0,4}[ABC]|^--(?:after-|before-)?context/.test(word))
  return !withContext && /^(?:(?:git )?e?grep|rg|find|fd|ls|tree) /.test(`${words[0]} ${words[1]} `)
}

function changedBy({ words: [program = '', ...args] }: SimpleCommand, paths: string[]): string[] {
  const inPlace = args.some((word) => /^(?:-[a-zA-Z]{0,3}i|--in-place)/.test(word))
  if (/^(?:sed|perl)$/.test(program)) return inPlace ? paths : []
  if (program === 'cp') return paths.slice(-1)
  if (program === 'git') return /^(?:checkout|restore|mv|rm)$/.test(args[0] ?? '') ? paths : []
  return /^(?:tee|mv|rm|patch|black|rustfmt)$/.test(program) || args.includes('--write') ? paths : []
}

/** If a script writes anything, assume that it writes every file that it names. */
function writtenByScript(script: string): string[] {
  if (!/\.write(?:lines|_text)?\(|writeFile|File\.write|sed -i/.test(script)) return []
  const named = script.matchAll(/(?:open\(|Path\(|File(?:Sync)?\(|= ?)['"]([\w./@-]{3,300})['"]/g)
  return [...new Set([...named].map(([, path = '']) => normalPath(path)).filter(isPath))].slice(0, 20)
}

export function isPath(word: string): boolean {
  return (
    word.length < 300 &&
    /^(?!-|s\/.*\/.*\/)[\p{L}\d_./@~+-]*(?:\.[a-zA-Z]\w{0,5}|[A-Z][a-z]+file)$/u.test(word)
  )
}

function normalPath(path: string): string {
  return path.replaceAll('\\', '/').replace(/^(?:\.\.?\/)+/, '')
}

/** One name for a file that is called `/repo/src/a.ts` here and `src/a.ts` there. */
export function fileNamer(paths: Iterable<string>): (path: string) => string {
  const names = new Map<string, string>()
  for (const path of [...new Set(paths)].sort((a, b) => b.length - a.length)) {
    const name = names.get(path) ?? path
    const folders = path.split('/').slice(-20)
    for (const ending of folders.map((_, at) => folders.slice(at).join('/'))) {
      if (!names.has(ending)) names.set(ending, name)
    }
  }
  return (path) => names.get(path) ?? path
}
