import { readFile, realpath, rm, stat } from 'node:fs/promises'
import { dirname, relative, resolve } from 'node:path'
import { hasCode } from '../base/errors.ts'
import { isInside } from '../base/files.ts'

const maxBytes = 32 * 2 ** 20

export interface WorktreeFile {
  /** Relative to the worktree, so that it is the same in every checkout. */
  path: string
  text: string
}

/** The name comes from a contestant's command, so it may lead anywhere, or to a pipe. */
export async function readWorktreeFile(worktree: string, name: string): Promise<WorktreeFile | null> {
  try {
    const root = await realpath(worktree)
    const path = await realpath(resolve(root, name))
    const stats = await stat(path)
    if (!isInside(root, path) || !stats.isFile() || stats.size > maxBytes) return null
    return { path: relative(root, path), text: await readFile(path, 'utf8') }
  } catch {
    return null
  }
}

/** Returns whether the file is surely gone. It deletes nothing through a link that leads out of the worktree. */
export async function removeWorktreeFile(worktree: string, name: string): Promise<boolean> {
  const path = resolve(worktree, name)
  try {
    if (!isInside(await realpath(worktree), await realpath(dirname(path)))) return false
    await rm(path)
    return true
  } catch (error) {
    return hasCode(error, 'ENOENT')
  }
}
