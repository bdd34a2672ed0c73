import { readFile } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { msg, type Message } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import type { FileStat } from '../base/changes.ts'
import { TroupeError } from '../base/errors.ts'
import { lstatIfThere } from '../base/files.ts'
import { someOf } from '../base/text.ts'
import { absentMode, differenceBetween, gitlinkMode, type Change } from './objects.ts'
import { isNamedLikeSecret, isToolArtifact, matching, withAncestors, within, type PathTest } from './paths.ts'
import type { Workspace } from './schema.ts'
import { isNestedRepository, stageTree } from './stage.ts'
import type { Worktree } from './worktrees.ts'

export interface Edit {
  tree: string
  changes: Change[]
  lines: FileStat[]
  /** New paths that stay out of every commit, each with the reason. */
  leftOut: Message[]
}

/** Everything that differs from `parent` in a worktree, whether or not the agent staged or committed it. */
export async function captureEdit(
  worktree: Worktree,
  parent: string,
  { caches, dependencyGlobs, maxUntrackedBytes }: Workspace,
  mayAdd: PathTest = () => true,
): Promise<Edit> {
  const { git } = worktree
  const [isProvided, isCache] = [within(worktree.dependencies), matching(caches)]
  // Package managers put node_modules/.bin on the PATH, so a file there could stand in for any program.
  const isDependency = matching(['**/node_modules', ...dependencyGlobs])
  const forced = await ignoredButAdded(worktree)
  let [secrets, large, dependencies, forbidden]: [string[], string[], string[], string[]] = [[], [], [], []]

  let tree = await stageTree(git, async (untracked) => {
    const added = [...new Set([...untracked, ...forced])].filter(
      (path) => !isProvided(path) && !isCache(path) && !isToolArtifact(path),
    )
    dependencies = added.filter(isDependency)
    forbidden = added.filter((path) => !isDependency(path) && !mayAdd(path))
    const own = added.filter((path) => !isDependency(path) && mayAdd(path))
    refuseRepositories(own.filter(isNestedRepository))
    const sizes = await Promise.all(
      own.map(async (path) => (await lstatIfThere(join(worktree.path, path)))?.size),
    )
    large = own.filter((_, index) => (sizes[index] ?? 0) > maxUntrackedBytes)
    const small = own.filter((path) => !large.includes(path))
    secrets = small.filter((path) => isNamedLikeSecret(path))
    return small.filter((path) => !isNamedLikeSecret(path))
  })
  let { changes, lines } = await differenceBetween(git, parent, tree)
  const moved = [
    ...(await movedAmong(secrets, changes, worktree)),
    ...(await replacingLarge(large, changes, worktree)),
  ]
  if (moved.length > 0) {
    tree = await stageTree(git, () => moved)
    ;({ changes, lines } = await differenceBetween(git, parent, tree))
  }
  refuseRepositories(changes.filter(({ to }) => to.mode === gitlinkMode).map(({ path }) => path))

  const changed = new Set(changes.map(({ path }) => path))
  const folders = new Set(dependencies.map((path) => withAncestors(path).findLast(isDependency)))
  const leftOut = [
    ...forbidden.map((path) => msg`${path} (not among the files that may change)`),
    ...secrets.filter((path) => !changed.has(path)).map((path) => msg`${path} (named like a secret)`),
    ...large.filter((path) => !changed.has(path)).map((path) => msg`${path} (over maxUntrackedBytes)`),
    ...[...folders].map((path) => msg`${present(path)} (dependencies or data)`),
  ]
  return { tree, changes, lines, leftOut }
}

/** Files that git ignores, and that the agent put in its own index all the same, as `git mv` and `git add -f` do. */
async function ignoredButAdded({ git, path: root }: Worktree): Promise<string[]> {
  const { indexFile = '' } = git.options
  const agentsIndex = join(root, '.git', 'index')
  const list = ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']
  let listed: string[]
  try {
    if ((await readFile(agentsIndex)).equals(await readFile(indexFile))) return []
    listed = await git.with({ indexFile: agentsIndex }).fields(list)
  } catch {
    // The agent may have corrupted or deleted its own index, which must not fail the capture.
    return []
  }
  const tracked = new Set(listed.length === 0 ? [] : await git.fields(list))
  const files: string[] = []
  for (const path of listed.filter((entry) => !tracked.has(entry)))
    if ((await lstatIfThere(join(root, path)))?.isDirectory() === false) files.push(path)
  return files
}

/**
 * Of `paths`, those with the name or the content of a deleted file. They were probably moved, so leaving them
 * out would lose a tracked file.
 */
async function movedAmong(
  paths: string[],
  changes: Change[],
  { git, path: root }: Worktree,
): Promise<string[]> {
  const deleted = changes.filter(({ to }) => to.mode === absentMode)
  const moved: string[] = []
  for (const path of deleted.length === 0 ? [] : paths) {
    const isFile = (await lstatIfThere(join(root, path)))?.isFile()
    const id = isFile ? await git.text(['hash-object', '--', path]) : undefined
    if (deleted.some((old) => old.from.id === id || posix.basename(old.path) === posix.basename(path)))
      moved.push(path)
  }
  return moved
}

/** Of large new files, those that may be a deleted one, moved and edited: it had at least half their size. */
async function replacingLarge(
  paths: string[],
  changes: Change[],
  { git, path: root }: Worktree,
): Promise<string[]> {
  const input = changes.flatMap(({ from, to }) => (to.mode === absentMode ? `${from.id}\n` : [])).join('')
  if (paths.length === 0 || input === '') return []
  const sizes = (await git.text(['cat-file', '--batch-check=%(objectsize)'], { input }))
    .split('\n')
    .map(Number)
  const moved: string[] = []
  for (const path of paths) {
    const size = (await lstatIfThere(join(root, path)))?.size ?? Infinity
    const index = sizes.findIndex((deleted) => 2 * deleted >= size)
    if (index === -1) continue
    sizes.splice(index, 1)
    moved.push(path)
  }
  return moved
}

function refuseRepositories(paths: string[]): void {
  if (paths.length === 0) return
  throw new TroupeError(
    msg`It left a nested git repository in ${someOf(paths)}, whose files a commit cannot hold.`,
    msg`Add the files without their .git folder.`,
  )
}
