// Detects changes to a worktree's dependencies from file metadata, without reading their contents.
import { lstatSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { lstatIfThere } from '../base/files.ts'
import { withAncestors, type PathTest } from './paths.ts'

/** Each path's stamp: its metadata as a string. A folder's stamp does not cover its contents. */
export type Stamps = Map<string, string>

/** Undefined if any entry is missing, unreadable, behind a symlink, or has a name that is not UTF-8. */
export async function stampDependencies(
  root: string,
  dependencies: string[],
  isCache: PathTest,
): Promise<Stamps | undefined> {
  for (const folder of new Set(dependencies.flatMap((path) => withAncestors(path).slice(1))))
    if (!(await lstatIfThere(join(root, folder)))?.isDirectory()) return undefined

  const stamps: Stamps = new Map()
  async function visit(path: string): Promise<boolean> {
    if (isCache(path)) return true
    // `lstatSync` is several times faster than `lstat`, and `readdir` still yields to the event loop between
    // folders.
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false })
    if (stats === undefined) return false
    const { mode, ino, size, mtimeMs, ctimeMs, nlink } = stats
    // A package store's hard links get a new ctime whenever another project links them.
    stamps.set(
      path,
      stats.isDirectory() ? `${mode}` : [mode, ino, size, mtimeMs, nlink === 1 && ctimeMs].join(),
    )
    if (!stats.isDirectory()) return true
    const names = await readdir(join(root, path))
    return visitAll(names.map((name) => `${path}/${name}`))
  }
  const visitAll = async (paths: string[]): Promise<boolean> =>
    (await Promise.all(paths.map(visit))).every(Boolean)
  return (await visitAll(dependencies).catch(() => false)) ? stamps : undefined
}

/** The topmost paths that were added, changed or removed. */
export function differingStamps(before: Stamps, after: Stamps): string[] {
  const differing = new Set(
    [...before.keys(), ...after.keys()].filter((path) => before.get(path) !== after.get(path)),
  )
  return [...differing].filter(
    (path) =>
      !withAncestors(path)
        .slice(1)
        .some((folder) => differing.has(folder)),
  )
}
