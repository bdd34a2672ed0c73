// Paths of the person's checkout that are in none of a run's commits, and in no worktree that an agent works in.
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { lstatIfThere } from '../base/files.ts'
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
