import { TroupeError } from '../errors.ts'
import { listSome } from '../text.ts'
import { changesBetween, gitlinkMode, type Change } from './objects.ts'
import { isLitter, isNamedLikeSecret, matching, within } from './paths.ts'
import { isNestedRepository, stageTree } from './stage.ts'
import type { Worktree } from './worktrees.ts'

export interface Edit {
  tree: string
  changes: Change[]
  /** New files that stay out of every commit because they are named like secrets. */
  withheld: string[]
}

/** Everything that differs from `parent` in a worktree, whether or not the agent staged or committed it. */
export async function captureEdit(
  { git, supplied }: Worktree,
  parent: string,
  caches: string[],
): Promise<Edit> {
  const [isSupplied, isCache] = [within(supplied), matching(caches)]
  let withheld: string[] = []
  const tree = await stageTree(git, (untracked) => {
    const added = untracked.filter((path) => !isSupplied(path) && !isCache(path) && !isLitter(path))
    refuseRepositories(added.filter(isNestedRepository))
    withheld = added.filter((path) => isNamedLikeSecret(path))
    return added.filter((path) => !isNamedLikeSecret(path))
  })
  const changes = await changesBetween(git, parent, tree)
  refuseRepositories(changes.filter(({ to }) => to.mode === gitlinkMode).map(({ path }) => path))
  return { tree, changes, withheld }
}

function refuseRepositories(paths: string[]): void {
  if (paths.length === 0) return
  throw new TroupeError(
    `It left a nested git repository in ${listSome(paths)}, whose files a commit cannot hold.`,
    'Add the files without their .git folder.',
  )
}
