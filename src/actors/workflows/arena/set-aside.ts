// Reverts a contestant's changes to tests, runner configuration and check scripts, so that it cannot alter
// its own scoring.
import { posix } from 'node:path'
import { repositoryFileName } from '../../config/repository-config.ts'
import type { Edit } from '../../workspace/capture.ts'
import type { Git } from '../../workspace/git.ts'
import {
  absentMode,
  changesBetween,
  textOf,
  withEntries,
  writeBlob,
  type Change,
  type Entry,
} from '../../workspace/objects.ts'
import { matching, withAncestors, within, type PathTest } from '../../workspace/paths.ts'
import { buildConfiguration, runnerConfiguration, testFiles } from '../../work/protection/judge-files.ts'
import { restorerOf } from '../../work/protection/package-files.ts'
import { keepsCMakeTests, restoreManifest, takesOverGoTests } from '../../work/protection/shared-files.ts'
import { restoreRustTests, rustTwinOf } from './rust-tests.ts'
import type { Protection } from './spec.ts'

const linkMode = '120000'

export function freedBy({ configuredGlobs, globs }: Protection): PathTest {
  const negated = [...configuredGlobs, ...globs].filter((glob) => glob.startsWith('!'))
  return matching(negated.map((glob) => glob.slice(1)))
}

export async function setAside(
  git: Git,
  scratchIndex: string,
  { tree, changes }: Edit,
  protection: Protection,
  hidden: string[] = [],
): Promise<{ tree: string; paths: string[] }> {
  const { configuredGlobs, globs, files, packageScripts } = protection
  const isFreed = freedBy(protection)
  const isProtectedByConfig = matching(configuredGlobs)
  const isProtectedIfExisting = matching([...testFiles, ...buildConfiguration, ...globs])
  const [isProtectedByCall, isTest] = [matching(globs), matching(testFiles)]
  const isConfiguration = matching(runnerConfiguration)

  /** Puts `origin`'s protected parts back into the contestant's file. `restore` gives undefined if it cannot. */
  async function withPartsRestored(
    origin: Entry,
    theirs: Entry,
    restore: (base: string, edited: string) => string | undefined,
  ): Promise<Entry | undefined> {
    const [base, edited] = [await textOf(git, origin), await textOf(git, theirs)]
    const restored = restore(base, edited)
    if (restored === edited) return undefined
    if (restored === undefined || restored === base || theirs.mode === absentMode) return origin
    return { mode: theirs.mode, id: await writeBlob(git, restored) }
  }

  /** The entry to use in place of the contestant's, or undefined to keep the change. */
  async function replacementFor({ path, from, to }: Change): Promise<Entry | undefined> {
    const [isNew, isDeleted] = [from.mode === absentMode, to.mode === absentMode]
    if (path === repositoryFileName || within(hidden)(path) || (!isNew && isProtectedByConfig(path)))
      return from
    if (isFreed(path)) return undefined
    const restore =
      isDeleted || files.includes(path) || isProtectedByCall(path) || isTest(path)
        ? undefined
        : restorerOf(path)
    if (restore !== undefined) return to.mode === linkMode ? from : withPartsRestored(from, to, restore)
    if (isConfiguration(path) || files.includes(path) || (!isNew && isProtectedIfExisting(path))) return from
    if (path.endsWith('_test.go')) return takesOverGoTests(await textOf(git, to)) ? from : undefined
    if (posix.basename(path) === 'CMakeLists.txt')
      return keepsCMakeTests(await textOf(git, from), await textOf(git, to)) ? undefined : from

    if (posix.basename(path) === 'package.json')
      return withPartsRestored(from, to, (base, edited) => restoreManifest(base, edited, packageScripts))
    if (!path.endsWith('.rs')) return undefined

    // A Rust module that moves between `m.rs` and `m/mod.rs` takes its tests along.
    const twin = changes.find((other) => other.path === rustTwinOf(path))
    if (isDeleted && twin?.from.mode === absentMode) return undefined
    const origin = isNew && twin?.to.mode === absentMode ? twin.from : from
    return origin.mode === absentMode ? undefined : withPartsRestored(origin, to, restoreRustTests)
  }

  const replacements: (Entry & { path: string })[] = []
  for (const change of changes) {
    const replacement = await replacementFor(change)
    if (replacement !== undefined) replacements.push({ ...replacement, path: change.path })
  }
  if (replacements.length === 0) return { tree, paths: [] }

  // A new file or link may have replaced a restored file's folder, or a new folder may have replaced the
  // file.
  const restored = replacements.filter(({ mode }) => mode !== absentMode).map(({ path }) => path)
  const [isUnderRestored, aboveRestored] = [within(restored), new Set(restored.flatMap(withAncestors))]
  const inTheWay = changes.filter(
    ({ path, from }) =>
      from.mode === absentMode &&
      !restored.includes(path) &&
      (aboveRestored.has(path) || isUnderRestored(path)),
  )
  const kept = await withEntries(git, scratchIndex, tree, [
    ...inTheWay.map(({ path, from }) => ({ ...from, path })),
    ...replacements,
  ])
  return { tree: kept, paths: (await changesBetween(git, kept, tree)).map(({ path }) => path) }
}
