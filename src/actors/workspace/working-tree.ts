import { join } from 'node:path'
import type { CommitRange } from '../base/changes.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { lstatIfThere } from '../base/files.ts'
import type { Git } from './git.ts'
import { changesBetween, type Change } from './objects.ts'
import { withAncestors } from './paths.ts'
import { storageOf } from './repository.ts'
import type { Workspace } from './schema.ts'
import { snapshotTree, withScratchIndex } from './snapshot.ts'

/** The person's working tree as it is now, staged in a scratch index. */
export interface WorkingTree {
  git: Git
  tree: string
  head: string
}

export interface TreeSource {
  workspace: Workspace
  folder: DataFolder
  head: string
  /** Variables for git, such as where it writes its objects. */
  env?: Record<string, string>
}

/** The tree has every file that the ranges change, even one that git ignores. `work` gets those changes. */
export async function withWorkingTree<Result>(
  { workspace: { repository, maxUntrackedBytes }, folder, head, env }: TreeSource,
  ranges: CommitRange[],
  work: (current: WorkingTree, changes: Change[]) => Promise<Result>,
): Promise<Result> {
  const storage = storageOf(repository)
  const changes = (await Promise.all(ranges.map(({ from, to }) => changesBetween(storage, from, to)))).flat()
  return withScratchIndex(folder, repository, async (scratch) => {
    const git = scratch.with({ env })
    const include = await filesInTheWay(git, repository.root, changes)
    const { tree } = await snapshotTree(git, repository.root, { maxUntrackedBytes, include })
    return work({ git, tree, head }, changes)
  })
}

/** git silently overwrites ignored files. Adding these to the snapshot turns an overwrite into a conflict. */
async function filesInTheWay(git: Git, root: string, changes: Change[]): Promise<string[]> {
  const files = new Set<string>()
  for (const { path } of changes) {
    for (const part of withAncestors(path).reverse()) {
      const stats = await lstatIfThere(join(root, part))
      if (stats?.isDirectory() && part !== path) continue
      if (stats?.isDirectory()) {
        for (const file of await git.fields(['ls-files', '-z', '--others', '--', part])) files.add(file)
      } else if (stats !== undefined) files.add(part)
      break
    }
  }
  return [...files]
}
