// A new file among the tests can patch the code or the runner as it loads, so a contestant is scored without it.
import { posix } from 'node:path'
import { testFiles } from '../../work/protection/judge-files.ts'
import type { Git } from '../../workspace/git.ts'
import {
  absentMode,
  changesBetween,
  entriesOf,
  textOf,
  withEntries,
  writeBlob,
  type Change,
} from '../../workspace/objects.ts'
import { matching, withAncestors, within } from '../../workspace/paths.ts'
import { freedBy } from './set-aside.ts'
import type { MatchSpec } from './spec.ts'

const isBuildList = matching(['**/{CMakeLists.txt,meson.build}'])
const isCargoTest = matching(['**/tests/*.rs', '**/tests/*/**'])

export async function withoutNewTests(
  git: Git,
  scratchIndex: string,
  commit: string,
  spec: MatchSpec,
): Promise<{ tree: string; paths: string[] }> {
  const { workspace, protection } = spec
  const changes = await changesBetween(git, workspace.base, commit)
  const isFreed = freedBy(protection)
  const isTest = matching([...testFiles, ...protection.configuredGlobs, ...protection.globs])
  const added = changes.filter(({ path, from }) => from.mode === absentMode && isTest(path) && !isFreed(path))
  const isNeeded = added.length === 0 ? () => false : await neededFiles(git, changes, spec)
  const unscored = added.filter(({ path }) => !isNeeded(path))

  const empty = await writeBlob(git, '')
  // A Rust module must be there for the `mod` line that declares it.
  const entries = unscored.map(({ path, from }) =>
    path.endsWith('.rs') && !(isCargoTest(path) && !/(^|\/)src\//.test(path))
      ? { path, mode: '100644', id: empty }
      : { path, ...from },
  )
  return {
    tree: await withEntries(git, scratchIndex, commit, entries),
    paths: unscored.map(({ path }) => path),
  }
}

/** Those that a check names, by their path or by a folder that the base lacks, and those that the build lists. */
async function neededFiles(
  git: Git,
  changes: Change[],
  { checks, workspace, protection }: MatchSpec,
): Promise<(path: string) => boolean> {
  const wordsOf = (texts: string[]): string[] =>
    texts
      .flatMap((text) => text.split(/[\s'"`=:;,()]+/))
      .map((word) => posix.normalize(word).replace(/\/$/, ''))
  const base = await entriesOf(git, workspace.base)
  const inBase = new Set(base.flatMap(({ path }) => withAncestors(path)))
  const scripts = base.filter(
    ({ path }) =>
      protection.files.includes(path) || (path === 'package.json' && protection.packageScripts.length > 0),
  )
  const words = wordsOf([
    ...checks.map(({ command }) => command),
    ...(await Promise.all(scripts.map((script) => textOf(git, script)))),
  ])
  // A bare word in a script, as the `test` of `npm test`, is seldom a path.
  const named = [
    ...words.filter((word) => /[./]/.test(word)),
    ...wordsOf(checks.flatMap(({ argv }) => pathArguments(argv))),
  ]
  const isNamed = within(named.filter((word) => word !== '.' && !inBase.has(word)))

  const lists = changes.filter(({ path, to }) => isBuildList(path) && to.mode !== absentMode)
  const listed = new Set(
    wordsOf(await Promise.all(lists.map(({ to }) => textOf(git, to)))).map((word) => posix.basename(word)),
  )
  return (path) => isNamed(path) || listed.has(posix.basename(path))
}

/** Without the subcommand of `npm test` or `cargo test`. */
function pathArguments([program = '', ...args]: string[]): string[] {
  return /^(npm|pnpm|yarn|bun|deno|cargo|go|make|just|mvn|gradle|dotnet)$/.test(program)
    ? args.filter((word) => word !== 'test')
    : args
}
