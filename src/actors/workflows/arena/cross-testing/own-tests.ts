// A contestant's new and edited tests, and how they are laid over other code.
import { join } from 'node:path'
import { present } from '../../../../machines/base/present.ts'
import { withScratchFolder } from '../../../base/files.ts'
import { runnerConfiguration, testFiles } from '../../../work/protection/judge-files.ts'
import type { Git } from '../../../workspace/git.ts'
import {
  absentMode,
  changesBetween,
  entriesOf,
  textOf,
  withEntries,
  writeBlob,
  type Change,
  type Entry,
} from '../../../workspace/objects.ts'
import { matching, within } from '../../../workspace/paths.ts'
import type { Entries } from '../entries.ts'
import type { Finalist } from '../final-rounds.ts'
import { restoreRustTests } from '../rust-tests.ts'
import { freedBy } from '../set-aside.ts'
import type { MatchSpec } from '../spec.ts'

export interface OwnTests {
  owner: Finalist
  /** `isInline` marks a Rust source file, of which only the test modules count. */
  changes: (Change & { isInline: boolean })[]
}

/** A runner's configuration is no test: it could change how a rival's tests run. */
export async function ownTestsOf(
  git: Git,
  spec: MatchSpec,
  entries: Entries,
  finalists: Finalist[],
): Promise<OwnTests[]> {
  const { protection, workspace, hiddenFiles } = spec
  const isTest = matching([...testFiles, ...protection.configuredGlobs, ...protection.globs])
  const exclusions = [freedBy(protection), matching(runnerConfiguration), within(Object.keys(hiddenFiles))]
  const all: OwnTests[] = []
  for (const owner of finalists) {
    const { wholeCommit, setAside } = present(entries.submission(owner.entry))
    const changes: OwnTests['changes'] = []
    for (const change of await changesBetween(git, workspace.base, wholeCommit)) {
      const { path, from, to } = change
      const isNew = from.mode === absentMode
      if (exclusions.some((isExcluded) => isExcluded(path)) || (isNew && setAside.includes(path))) continue
      if (isTest(path)) changes.push({ ...change, isInline: false })
      else if (path.endsWith('.rs') && !isNew) {
        const before = await textOf(git, from)
        if ((restoreRustTests(await textOf(git, to), before) ?? before) !== before)
          changes.push({ ...change, isInline: true })
      }
    }
    if (changes.length > 0) all.push({ owner, changes })
  }
  return all
}

/** The tree with those changes made to its tests. */
export async function layOver(
  git: Git,
  scratch: string,
  tree: string,
  changes: OwnTests['changes'],
): Promise<string> {
  const files = changes.some(({ isInline }) => isInline) ? await entriesOf(git, tree) : []
  const entries: (Entry & { path: string })[] = []
  for (const { path, to, isInline } of changes) {
    const source = files.find((file) => file.path === path)
    if (!isInline) entries.push({ ...to, path })
    else if (source !== undefined) {
      const code = await textOf(git, source)
      const text = restoreRustTests(await textOf(git, to), code) ?? code
      entries.push({ ...source, id: await writeBlob(git, text) })
    }
  }
  return withScratchFolder(scratch, (folder) => withEntries(git, join(folder, 'index'), tree, entries))
}
