// Follows a check to the scripts that it runs. Files that it only reads, such as the code under test, do not count.
import { posix } from 'node:path'
import picomatch from 'picomatch'
import { isWrapper, isWrapperArgument } from '../../../machines/shell/prefixes.ts'
import { withAncestors, type PathTest } from '../../workspace/paths.ts'
import { includesOf, recipesFor } from './makefile.ts'
import { readManifest, scriptsOf } from './manifest.ts'
import { commandsIn, pathsNamed, type Place } from './shell-script.ts'

/** Tools that run a command in a project's environment, or under coverage. */
const launchers = /^(npx|pnpx|bunx|c8|nyc|uv|poetry|pipenv|pdm|hatch|coverage|bundle|run)$/
const valuedWrapperOptions = /^--(with|python|project|group|extra|package|source|rcfile|include|omit)$/
const packageManagers = /^(npm|pnpm|yarn|bun|corepack|turbo|lerna|nx|run-s|run-p|npm-run-all|concurrently)$/
const makes = /^(g?make|just)$/
const shells = /^(sh|bash|zsh|dash|source|\.)$/
const interpreters =
  /^(node|tsx|ts-node|deno|bun|python[\d.]*|py|ruby|perl|php|lua|pwsh|powershell|Rscript|julia|java)$/
const testRunners = /^(pytest|py\.test|unittest|jest|vitest|mocha|ava|tap|rspec|phpunit|bats)$/
const knownPrograms = [packageManagers, makes, shells, interpreters, testRunners]

const preloadOptions = /^(-r|--require|--import|--loader|--config)$/
/** With one of these, an interpreter runs no script: it checks one's syntax, or runs the text that follows. */
const scriptlessOptions = /^(--check|--eval|-c|-e|-p|-l)$/
const valuedOptions = /^(-[WXI]|-\w*[oO]|-cp|--env-file)$/
const scriptEndings = ['', '.js', '.cjs', '.mjs', '.ts', '/__main__.py']

export interface Sources {
  /** The paths of the files in the base commit. */
  files: string[]
  /** A file's text, if there is such a file. */
  read: (path: string) => Promise<string | undefined>
}

export interface Trace {
  files: string[]
  /** The files that the check's own command names. No earlier step can have built these. */
  named: string[]
  packageScripts: string[]
}

export async function traceCheck(check: string[], { files, read }: Sources, folder = '.'): Promise<Trace> {
  const [scripts, named, packageScripts] = [new Set<string>(), new Set<string>(), new Set<string>()]
  const followedMakes = new Set<string>()
  const top: Place = { folders: [folder], guesses: ['.'] }

  /** Returns the texts of the files that the word may mean. */
  async function protect(word: string, place: Place): Promise<Map<string, string>> {
    const paths = pathsNamed(word.replace(/::.*/, ''), place).flatMap((path) =>
      /[*{]/.test(path) ? files.filter(matchingOnly(path)) : [path],
    )
    const texts = new Map<string, string>()
    for (const path of paths) {
      const text = await read(path)
      if (text === undefined) continue
      texts.set(path, text)
      scripts.add(path)
      if (place === top) named.add(path)
    }
    return texts
  }

  async function followFile(word: string, place: Place, isShellScript = false): Promise<boolean> {
    const followed = new Set(scripts)
    const texts = await protect(word, place)
    for (const [path, text] of texts) {
      if (!followed.has(path) && (isShellScript || path.endsWith('sh') || /^#!.*sh\b/.test(text)))
        await followShell(text, { ...place, guesses: [...withAncestors(posix.dirname(path)), '.'] })
    }
    return texts.size > 0
  }

  async function followShell(text: string, start: Place): Promise<void> {
    for (const { argv, place } of commandsIn(text, { ...start })) await followCommand(argv, place)
  }

  /** A workspace runs the script of that name in every package, so the name is protected in all of them. */
  async function followPackageScript(word: string): Promise<void> {
    if (packageScripts.has(word)) return
    packageScripts.add(word)
    for (const path of files.filter((file) => posix.basename(file) === 'package.json')) {
      for (const [name, line] of Object.entries(scriptsOf(readManifest((await read(path)) ?? '')))) {
        if (typeof line === 'string' && callsScript(word, name))
          await followShell(line, { ...top, folders: [posix.dirname(path)] })
      }
    }
  }

  async function followMake(program: string, args: string[], from: Place): Promise<void> {
    const valueOf = (option: RegExp): string | undefined =>
      args.find((_, index) => option.test(args[index - 1] ?? ''))
    const [directory, file] = [valueOf(/^(-C|--directory)$/), valueOf(/^(-f|--file|--justfile)$/)]
    const goals = args.filter((word) => !/^-|=|^\d+$/.test(word) && word !== directory && word !== file)
    const usualNames = program === 'just' ? ['justfile', 'Justfile'] : ['GNUmakefile', 'makefile', 'Makefile']
    for (const where of pathsNamed(directory ?? '.', from)) {
      const key = JSON.stringify([where, file, goals])
      if (followedMakes.has(key)) continue
      followedMakes.add(key)
      const place = { ...from, folders: [where] }
      const names = new Set(file === undefined ? usualNames : [file])
      let makefile = ''
      for (const name of names) {
        for (const text of (await protect(name, place)).values()) {
          makefile += `${text}\n`
          for (const included of includesOf(text)) names.add(included)
        }
      }
      for (const line of recipesFor(makefile, goals)) await followShell(line, place)
    }
  }

  /** Only the options ahead of the script are the interpreter's. The rest are the script's own. */
  async function followInterpreter(args: string[], place: Place, isShell: boolean): Promise<void> {
    const rest = args.flatMap((word) => /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? [word])
    let mayBeValue = false
    for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
      if (isShell && /^-\w*c$/.test(word)) return followShell(rest[0] ?? '', place)
      if (isShell ? word === '-n' : scriptlessOptions.test(word)) return
      if (word === '-m') return followModule(rest, place)
      if (word === '--run') return followPackageScript(rest[0] ?? '')
      if (word === '--test' || testRunners.test(programOf(word))) return followRunner(rest, place)
      if (valuedOptions.test(word)) rest.shift()
      else if (!isShell && preloadOptions.test(word)) await followFile(rest.shift() ?? '', place)
      else if (!word.startsWith('-') && word !== 'run') {
        for (const ending of scriptEndings) if (await followFile(word + ending, place, isShell)) return
        if (word === 'test') return followRunner(rest, place)
        if (!mayBeValue || /[./]/.test(word)) return
      }
      mayBeValue = word.startsWith('--')
    }
  }

  async function followModule([module = '', ...args]: string[], place: Place): Promise<void> {
    const path = module.replaceAll('.', '/')
    for (const file of [`${path}.py`, `${path}/__main__.py`]) if (await followFile(file, place)) return
    await followCommand([module, ...args], place)
  }

  async function followRunner(args: string[], place: Place): Promise<void> {
    for (const [index, argument] of args.entries()) {
      const word = argument.replace(/^--[\w-]+=/, '')
      // An option may name a report that an earlier run left in the checkout.
      const mayBeOutput = word !== argument || args[index - 1]?.startsWith('--')
      if (!mayBeOutput || pathsNamed(word, place).some((path) => files.includes(path)))
        await followFile(word, place)
    }
  }

  async function followCommand(argv: string[], place: Place): Promise<void> {
    const [first = '', ...args] = withoutWrappers(argv)
    const program = programOf(first)
    const isWrapped = args.length + 1 < argv.length
    if (argv.at(-args.length - 2) === '-m') return followModule([first, ...args], place)
    if (first.includes('/') || (isWrapped && first.includes('.'))) await followFile(first, place)

    if (packageManagers.test(program)) {
      for (const word of args.filter((arg) => !arg.startsWith('-') && arg !== 'run'))
        await followPackageScript(word === 't' ? 'test' : word.replace(/^npm:/, ''))
      await followCommand(args, place)
    }
    if (makes.test(program)) await followMake(program, args, place)
    else if (testRunners.test(program)) await followRunner(args, place)
    else if (shells.test(program)) await followInterpreter(args, place, true)
    else if (interpreters.test(program)) await followInterpreter(args, place, false)
  }

  await followCommand(check, top)
  return { files: [...scripts], named: [...named], packageScripts: [...packageScripts] }
}

/** A package manager's install also runs the packages' own hooks. */
export async function traceSetup(argv: string[], sources: Sources): Promise<Trace> {
  const hooks = packageManagers.test(programOf(argv[0] ?? '')) ? ['install', 'prepare'] : []
  return traceCheck([...argv, ...hooks], sources)
}

/** Whether `npm run <called>` runs the script `name`: directly, as a pre or post hook, or through a wildcard. */
export function callsScript(called: string, name: string): boolean {
  const [prefix = '', ...wildcard] = called.split('*')
  return wildcard.length > 0
    ? name.startsWith(prefix)
    : [called, `pre${called}`, `post${called}`].includes(name)
}

function matchingOnly(glob: string): PathTest {
  const isMatch = picomatch(glob)
  return (path) => isMatch(path)
}

function programOf(word: string): string {
  return posix.basename(word).replace(/\.(exe|cmd)$/, '')
}

function precedesProgram(word: string): boolean {
  // Not by base name: `./ci/env` is the project's own script, and must be protected.
  const program = word.replace(/^\/usr\/bin\//, '')
  return isWrapper(program) || launchers.test(word) || isWrapperArgument(word) || /^(-|\w+=)/.test(word)
}

function withoutWrappers(argv: string[]): string[] {
  if (!precedesProgram(argv[0] ?? '')) return argv
  const first = argv.findIndex(
    (word, index) => !precedesProgram(word) && !valuedWrapperOptions.test(argv[index - 1] ?? ''),
  )
  if (first === -1) return []
  // The word after an option may be that option's value, so prefer a later word that is a known program.
  const known = argv.findIndex(
    (word, index) => index >= first && knownPrograms.some((name) => name.test(programOf(word))),
  )
  return argv.slice(
    known !== -1 && argv[first - 1]?.startsWith('-') && !argv[first]?.includes('.') ? known : first,
  )
}
