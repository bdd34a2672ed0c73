// Follows each check to the scripts that it runs. Files that it only reads, such as the code under test, do not count.
import { posix } from 'node:path'
import { parse } from 'shell-quote'
import { readManifest, scriptsOf } from './manifest.ts'
import type { Protection } from './spec.ts'

const wrappers =
  /^(env|npx|pnpx|bunx|exec|time|timeout|nice|cross-env|c8|nyc|xvfb-run|uv|poetry|pipenv|bundle|run|\w+=.*|\d+[smh]?|-.*)$/
const packageManagers = /^(npm|pnpm|yarn|bun|corepack|turbo|lerna|nx|run-s|run-p|npm-run-all|concurrently)$/
const shells = /^(sh|bash|zsh|dash|source|\.)$/
const interpreters =
  /^(node|tsx|ts-node|deno|bun|python[\d.]*|py|ruby|perl|php|lua|pwsh|powershell|Rscript|julia|java)$/
const testRunners = /^(pytest|py\.test|unittest|jest|vitest|mocha|ava|tap|rspec|phpunit|bats|--test)$/
const scriptOptions = /^(-r|--require|--import|--loader|--config|-c)$/

type Found = Pick<Protection, 'files' | 'packageScripts'>

export async function traceChecks(
  checks: string[][],
  files: Set<string>,
  read: (path: string) => Promise<string>,
): Promise<Found> {
  const [scriptFiles, packageScripts] = [new Set<string>(), new Set<string>()]
  const manifestPaths = [...files].filter((path) => posix.basename(path) === 'package.json')
  let manifests: { folder: string; scripts: Record<string, string> }[] | undefined

  async function followFile(word: string | undefined, cwd: string): Promise<void> {
    const path = posix.join(cwd, word?.replace(/::.*/, '') ?? '')
    if (!files.has(path) || scriptFiles.has(path)) return
    scriptFiles.add(path)
    const text = await read(path)
    if (path.endsWith('sh') || /^#!.*sh\b/.test(text)) await followShell(text, cwd)
  }

  async function followShell(text: string, startIn: string): Promise<void> {
    let cwd = startIn
    for (const argv of commandsIn(text)) {
      if (argv[0] === 'cd') cwd = posix.join(cwd, argv[1] ?? '')
      else await followCommand(argv, cwd)
    }
  }

  /** A workspace runs the script of that name in every package, so the name is protected in all of them. */
  async function followPackageScript(word: string): Promise<void> {
    if (packageScripts.has(word)) return
    packageScripts.add(word)
    if (manifests === undefined) {
      manifests = []
      for (const path of manifestPaths)
        manifests.push({ folder: posix.dirname(path), scripts: scriptsOf(readManifest(await read(path))) })
    }
    for (const { folder, scripts } of manifests) {
      for (const [name, line] of Object.entries(scripts))
        if (callsScript(word, name)) await followShell(line, folder)
    }
  }

  async function followCommand(argv: string[], cwd: string): Promise<void> {
    const [first = '', ...args] = argv.slice(
      Math.max(
        0,
        argv.findIndex((word) => !wrappers.test(word)),
      ),
    )
    const program = posix.basename(first).replace(/\.(exe|cmd)$/, '')
    const operands = args.filter((word) => !word.startsWith('-') && word !== 'run')
    const after = (option: RegExp): string[] => args.filter((_, index) => option.test(args[index - 1] ?? ''))
    if (first.includes('/')) await followFile(first, cwd)

    if (packageManagers.test(program) || (program === 'node' && args.includes('--run'))) {
      for (const word of operands)
        await followPackageScript(word === 't' ? 'test' : word.replace(/^npm:/, ''))
      if (operands.length > 0) await followCommand(args, cwd)
    }
    if (shells.test(program) && after(/^-\w*c$/).length > 0)
      return followShell(after(/^-\w*c$/).join('\n'), cwd)
    if ([program, ...args].some((word) => testRunners.test(word))) {
      for (const word of args) await followFile(word.replace(/^--[\w-]+=/, ''), cwd)
    } else if (
      shells.test(program) ||
      (interpreters.test(program) && !args.some((word) => /^(--check|-c|-e|-p|-l)$/.test(word)))
    ) {
      const [module] = after(/^-m$/)
      const preloaded = after(scriptOptions)
      const main =
        module === undefined
          ? operands.find((word) => !preloaded.includes(word))
          : `${module.replaceAll('.', '/')}.py`
      for (const word of [main, ...preloaded]) await followFile(word, cwd)
    }
  }

  for (const argv of checks) await followCommand(argv, '.')
  return { files: [...scriptFiles], packageScripts: [...packageScripts] }
}

/** Whether asking a package manager for `called` runs the script `name`: itself, a hook of it, or by a pattern. */
export function callsScript(called: string, name: string): boolean {
  const [prefix = '', ...wildcard] = called.split('*')
  return wildcard.length > 0
    ? name.startsWith(prefix)
    : [called, `pre${called}`, `post${called}`].includes(name)
}

function commandsIn(script: string): string[][] {
  return script
    .replaceAll('\\\n', ' ')
    .split('\n')
    .flatMap((line) => {
      const commands: string[][] = [[]]
      for (const token of wordsOf(line)) {
        if (typeof token === 'string') commands.at(-1)?.push(token)
        else if ('pattern' in token) commands.at(-1)?.push(token.pattern)
        else commands.push([])
      }
      return commands
        .map((argv) => (/^(if|then|else|do|!)$/.test(argv[0] ?? '') ? argv.slice(1) : argv))
        .filter((argv) => argv.length > 0)
    })
}

/** A line of a real script may use syntax that shell-quote rejects. It then names no script that we can know. */
function wordsOf(line: string): ReturnType<typeof parse> {
  try {
    return parse(line)
  } catch {
    return []
  }
}
