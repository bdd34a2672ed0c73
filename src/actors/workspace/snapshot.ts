import { existsSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { msg, type Message } from '../../machines/base/message.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { lstatIfThere, withScratchFolder } from '../base/files.ts'
import { nulTerminated, type Git } from './git.ts'
import { isNamedLikeSecret, isToolArtifact, type PathTest } from './paths.ts'
import { checkoutOf, type Repository } from './repository.ts'
import { isNestedRepository, stageTree } from './stage.ts'

export interface LeftOut {
  path: string
  why: Message
}

export interface SnapshotOptions {
  maxUntrackedBytes: number
  /** Untracked paths that reach worktrees some other way. */
  skip?: PathTest
  /** Files to include regardless of their name, their size and the ignore rules. */
  include?: string[]
}

/**
 * Runs `work` with a Git for the user's working tree and a temporary copy of their index. The real index is
 * only read.
 */
export function withScratchIndex<Result>(
  { scratch }: DataFolder,
  repository: Repository,
  work: (git: Git) => Promise<Result>,
): Promise<Result> {
  return withScratchFolder(scratch, async (folder) => {
    const indexFile = join(folder, 'index')
    const usersIndex = join(repository.gitDir, 'index')
    // git compares the index's time with each file's, to know which cached entries it can trust.
    if (existsSync(usersIndex)) await cp(usersIndex, indexFile, { preserveTimestamps: true })
    return work(checkoutOf(repository).with({ indexFile }))
  })
}

export async function snapshotTree(
  git: Git,
  root: string,
  { maxUntrackedBytes, skip, include = [] }: SnapshotOptions,
): Promise<{ tree: string; leftOut: LeftOut[] }> {
  const leftOut: LeftOut[] = []

  async function whyLeaveOut(path: string): Promise<Message | undefined> {
    if (isNestedRepository(path)) return msg`a nested repository`
    if (isNamedLikeSecret(path)) return msg`named like a secret`
    const stats = await lstatIfThere(join(root, path))
    if (stats === undefined) return msg`unreadable`
    return stats.size > maxUntrackedBytes ? msg`very large` : undefined
  }

  await revealHiddenEdits(git, root)
  const tree = await stageTree(git, async (untracked) => {
    const chosen = new Set(include)
    for (const path of untracked.filter((path) => !isToolArtifact(path) && !skip?.(path))) {
      const why = await whyLeaveOut(path)
      if (why === undefined) chosen.add(path)
      else leftOut.push({ path, why })
    }
    return [...chosen]
  })
  return { tree, leftOut }
}

/**
 * Clears the assume-unchanged and skip-worktree flags, which hide edits from git. A sparse checkout's absent
 * files keep the flag, or they would look deleted.
 */
async function revealHiddenEdits(git: Git, root: string): Promise<void> {
  const marked = (await git.fields(['ls-files', '-z', '-v'])).filter((line) => /^[hsS]/.test(line))
  const paths: string[] = []
  for (const line of marked) {
    const path = line.slice(2)
    if (line.startsWith('h') || (await lstatIfThere(join(root, path)))) paths.push(path)
  }
  for (const option of paths.length === 0 ? [] : ['--no-assume-unchanged', '--no-skip-worktree'])
    await git.bytes(['update-index', option, '-z', '--stdin'], { input: nulTerminated(paths) })
}
