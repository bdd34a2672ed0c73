// Files that are in no commit, but that a worktree needs: dependencies, data and submodules.
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { lstatIfThere } from '../base/files.ts'
import type { Git } from './git.ts'
import { gitlinkMode } from './objects.ts'
import { isToolArtifact, matching, within, type PathTest } from './paths.ts'
import type { Dependency } from './schema.ts'

/** The files of instructions that dsh gives an agent. People often have git ignore them. */
const isInstructions = matching(['**/{AGENTS,CLAUDE}{,.local}.md'])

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
  const instructions = (await untrackedPaths(git)).filter((path) => isInstructions(path) && !isProvided(path))
  return [
    ...paths.map((path): Dependency => ({ path, how: wants.link(path) ? 'link' : 'copy' })),
    ...[...submodules, ...instructions].map((path): Dependency => ({ path, how: 'copy' })),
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
