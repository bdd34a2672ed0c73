import { readFile, realpath, stat } from 'node:fs/promises'
import { relative, resolve } from 'node:path'
import { isInside } from '../../base/files.ts'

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
