import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { lstatIfThere } from '../base/files.ts'
import { untrackedPaths } from './dependencies.ts'
import type { Git } from './git.ts'
import { baseOf, matching, withAncestors, within } from './paths.ts'

/** What is in a worktree but not in its commit, apart from the paths and globs that belong there. */
export async function findExtraneous(
  git: Git,
  root: string,
  paths: string[],
  globs: string[],
): Promise<string[]> {
  const [isNamed, isMatched] = [within(paths), matching(globs)]
  const leadsToKept = new Set([...paths, ...globs.map(baseOf)].flatMap(withAncestors))

  async function visit(path: string): Promise<string[]> {
    if (isNamed(path) || isMatched(path)) return []
    if (!leadsToKept.has(path) || !(await lstatIfThere(join(root, path)))?.isDirectory()) return [path]
    const names = await readdir(join(root, path))
    return (await Promise.all(names.map((name) => visit(`${path}/${name}`)))).flat()
  }

  return (await Promise.all((await untrackedPaths(git)).map(visit))).flat()
}
