// Files that are in no commit, but that a worktree needs: dependencies, data and submodules.
import { constants } from 'node:fs'
import { copyFile, lstat, mkdir, readdir, readlink, stat, symlink } from 'node:fs/promises'
import { dirname, join, relative, resolve } from 'node:path'
import { isInside, lstatIfThere } from '../base/files.ts'
import { allSettle } from '../base/wait.ts'
import type { Git } from './git.ts'
import { gitlinkMode } from './objects.ts'
import { isToolArtifact, within, type PathTest } from './paths.ts'
import type { Dependency } from './schema.ts'

/**
 * Lists the untracked paths to copy or link into a worktree, and the submodules. Where both tests match,
 * `link` wins.
 */
export async function findDependencies(
  git: Git,
  root: string,
  wants: Record<Dependency['how'], PathTest>,
): Promise<Dependency[]> {
  const paths = await findUntracked(git, root, (path) => wants.link(path) || wants.copy(path))
  const isProvided = within(paths)
  const submodules = (await git.fields(['ls-files', '-z', '--stage']))
    .filter((line) => line.startsWith(gitlinkMode))
    .map((line) => line.slice(line.indexOf('\t') + 1))
    .filter((path) => !isProvided(path))
  return [
    ...paths.map((path): Dependency => ({ path, how: wants.link(path) ? 'link' : 'copy' })),
    ...submodules.map((path): Dependency => ({ path, how: 'copy' })),
  ]
}

/** The topmost untracked paths that pass the test. */
export async function findUntracked(git: Git, root: string, isWanted: PathTest): Promise<string[]> {
  async function visit(path: string): Promise<string[]> {
    if (isWanted(path)) return [path]
    if (isToolArtifact(path) || !(await lstatIfThere(join(root, path)))?.isDirectory()) return []
    // An ignored folder can be one that the user may not read, such as a container's volume.
    const names = await readdir(join(root, path)).catch((): string[] => [])
    if (names.includes('.git')) return []
    return (await Promise.all(names.map((name) => visit(`${path}/${name}`)))).flat()
  }

  return (await Promise.all((await untrackedPaths(git)).map(visit))).flat()
}

/** Includes ignored paths. A folder with nothing tracked in it is one entry. */
export async function untrackedPaths(git: Git): Promise<string[]> {
  const entries = await git.fields(['ls-files', '-z', '--others', '--directory'])
  return entries.map((entry) => entry.replace(/\/$/, ''))
}

export async function provideDependencies(
  dependencies: Dependency[],
  root: string,
  worktree: string,
  signal: AbortSignal,
): Promise<void> {
  async function copy(from: string, to: string): Promise<void> {
    signal.throwIfAborted()
    const stats = await lstat(from)
    if (stats.isFile()) await copyFile(from, to, constants.COPYFILE_FICLONE)
    else if (stats.isSymbolicLink()) await symlink(retarget(from, await readlink(from)), to)
    else if (stats.isDirectory()) await copyFolder(from, to)
  }

  async function copyFolder(from: string, to: string): Promise<void> {
    await mkdir(to, { recursive: true })
    const names = (await readdir(from)).filter((name) => name !== '.git')
    await allSettle(names.map((name) => copy(join(from, name), join(to, name))))
  }

  /**
   * A symlink into the user's checkout, such as a monorepo's link to its own package, must point into the
   * worktree instead.
   */
  function retarget(link: string, target: string): string {
    const absolute = resolve(dirname(link), target)
    return isInside(root, absolute) ? relative(dirname(link), absolute) || '.' : absolute
  }

  for (const { path, how } of dependencies) {
    const [from, to] = [join(root, path), join(worktree, path)]
    if ((await lstatIfThere(from)) === undefined) continue
    await mkdir(dirname(to), { recursive: true })
    if (how === 'copy') await copy(from, to)
    else await symlink(from, to, (await stat(from)).isDirectory() ? 'junction' : 'file')
  }
}
