import type { Stats } from 'node:fs'
import { chmod, lstat, mkdtemp, readdir, rm, stat, symlink } from 'node:fs/promises'
import { homedir } from 'node:os'
import { isAbsolute, join, relative, sep } from 'node:path'
import { hasCode } from './errors.ts'

export async function lstatIfThere(path: string): Promise<Stats | undefined> {
  try {
    return await lstat(path)
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined
    throw error
  }
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, homedir)
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

/** Never follows links. Also removes read-only folders, such as Go's module cache. */
export async function removeTree(path: string): Promise<void> {
  const remove = (): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 })
  try {
    await remove()
  } catch (error) {
    if (!hasCode(error, 'EACCES', 'EPERM')) throw error
    await makeWritable(path)
    await remove()
  }
}

async function makeWritable(path: string): Promise<void> {
  if (!(await lstatIfThere(path))?.isDirectory()) return
  await chmod(path, 0o700)
  for (const name of await readdir(path)) await makeWritable(join(path, name))
}

export async function withScratchFolder<Result>(
  parent: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(parent, 'scratch-'))
  try {
    return await work(folder)
  } finally {
    await removeTree(folder)
  }
}

/**
 * Makes a link of the kind that `original` leads to. Windows needs Developer Mode for a symbolic link to a folder,
 * but not for a junction. Other systems ignore the kind.
 */
export async function createLink(target: string, path: string, original: string): Promise<void> {
  const stats = await stat(original).catch(() => undefined)
  await symlink(target, path, stats?.isFile() ? 'file' : 'junction')
}
