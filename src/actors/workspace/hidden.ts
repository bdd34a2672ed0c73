// Paths of the person's checkout that are in none of a run's commits, and in no worktree that an agent works in.
import { readdir, realpath } from 'node:fs/promises'
import { dirname, join, relative, sep } from 'node:path'
import { msg, type Message } from '../../machines/base/message.ts'
import { TroupeError } from '../base/errors.ts'
import { isInside, lstatIfThere, removeTree } from '../base/files.ts'
import { someOf } from '../base/text.ts'
import { nulTerminated, type Git } from './git.ts'
import { changesBetween, type Change } from './objects.ts'
import { withAncestors, within } from './paths.ts'
import type { Dependency, Workspace } from './schema.ts'

/** The symbolic links among the folders above the paths. A commit with such a link would show what is behind it. */
export async function linksAbove(root: string, paths: string[]): Promise<string[]> {
  const links: string[] = []
  for (const folder of new Set(paths.flatMap((path) => withAncestors(path).slice(1))))
    if ((await lstatIfThere(join(root, folder)))?.isSymbolicLink()) links.push(folder)
  return links
}

/** Hiding a link would leave what it leads to in plain view. */
export async function refuseLinksToVisible(root: string, paths: string[]): Promise<void> {
  const realRoot = await realpath(root)
  for (const path of paths) {
    const real = await realpath(join(root, path)).catch(() => undefined)
    if (real === undefined || !isInside(realRoot, real)) continue
    const target = relative(realRoot, real).replaceAll(sep, '/')
    if (!within(paths)(target))
      throw new TroupeError(
        msg`${path} is to be hidden, but a link makes it the same as ${target}, which is not.`,
        msg`Hide ${target} as well.`,
      )
  }
}

/** Removes the hidden paths that `setup` has made in a worktree. Returns those behind a link, which must stay. */
export async function removeHidden(worktree: string, hidden: string[]): Promise<string[]> {
  const links = new Set(hidden.flatMap((path) => withAncestors(path).slice(1)))
  const linked: string[] = []
  for (const path of hidden.filter((one) => !links.has(one))) {
    const made = join(worktree, path)
    if ((await lstatIfThere(made)) === undefined) continue
    if (isInside(await realpath(worktree), await realpath(dirname(made)))) await removeTree(made)
    else linked.push(path)
  }
  return linked
}

/** For the linked folders that `withoutHidden` takes apart. */
export function splitFolderNote(dependencies: Dependency[], hidden: string[]): Message | false {
  const above = new Set(hidden.flatMap((path) => withAncestors(path).slice(1)))
  const split = dependencies.filter(({ path, how }) => how === 'link' && above.has(path))
  return (
    split.length > 0 &&
    msg`${someOf(split.map(({ path }) => path))} holds hidden files, so each of its other entries is a link in the worktrees. A program that does not follow links, such as find, misses them. If yours is one, move the hidden files out of that folder.`
  )
}

/** Takes the paths out of a scratch index. Returns the files that it had there. */
export async function untrack(git: Git, paths: string[]): Promise<string[]> {
  const tracked = paths.length === 0 ? [] : (await git.fields(['ls-files', '-z'])).filter(within(paths))
  if (tracked.length > 0)
    await git.bytes(['update-index', '--force-remove', '-z', '--stdin'], { input: nulTerminated(tracked) })
  return tracked
}

/** A folder that holds a hidden path is replaced by its other entries. */
export async function withoutHidden(
  dependencies: Dependency[],
  root: string,
  hidden: string[],
): Promise<Dependency[]> {
  const [isHidden, holdsHidden] = [within(hidden), new Set(hidden.flatMap(withAncestors))]
  async function visit({ path, how }: Dependency): Promise<Dependency[]> {
    if (isHidden(path)) return []
    if (!holdsHidden.has(path)) return [{ path, how }]
    const names = (await readdir(join(root, path))).filter((name) => name !== '.git')
    return (await Promise.all(names.map((name) => visit({ path: `${path}/${name}`, how })))).flat()
  }
  return (await Promise.all(dependencies.map(visit))).flat()
}

/** How the run's base differs from the person's HEAD, apart from what is hidden. */
export async function uncommittedWork(
  git: Git,
  { head, base, hidden }: Pick<Workspace, 'head' | 'base' | 'hidden'>,
): Promise<Change[]> {
  const isHidden = within(hidden)
  return (await changesBetween(git, head, base)).filter(({ path }) => !isHidden(path))
}
