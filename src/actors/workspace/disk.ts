import { readdir, rm, statfs } from 'node:fs/promises'
import { join } from 'node:path'
import { msg } from '../../machines/base/message.ts'
import { lstatIfThere } from '../base/files.ts'
import { diskFull } from '../base/outage.ts'

const leastFreeBytes = 1_048_576
const plentyBytes = 1_073_741_824

async function diskOf(folder: string): Promise<{ free: number; size: number }> {
  const disk = await statfs(folder).catch(() => undefined)
  // Some network and virtual file systems report no size at all.
  if (disk === undefined || disk.blocks === 0) return { free: Infinity, size: Infinity }
  return { free: disk.bavail * disk.bsize, size: disk.blocks * disk.bsize }
}

/** Call this before blaming a failure on a candidate: on a full disk, anything fails. */
export async function requireRoom(...folders: string[]): Promise<void> {
  for (const folder of folders)
    if ((await diskOf(folder)).free < leastFreeBytes)
      throw diskFull(msg`The disk that holds ${folder} is full.`)
}

/** A command that ran out of room may have cleared up after itself, so its own word counts on a nearly full disk. */
export async function requireRoomAfter(output: string, folder: string): Promise<void> {
  await requireRoom(folder)
  if (/ENOSPC|No space left on device/.test(output) && (await diskOf(folder)).free < plentyBytes)
    throw diskFull(msg`A command found the disk that holds ${folder} full.`)
}

/**
 * If the disk is full because of huge files that were written in the worktree since that time, deletes them and
 * returns true. Waiting would never free that room.
 */
export async function removeRunawayFiles(worktree: string, sinceMs: number): Promise<boolean> {
  const { free, size } = await diskOf(worktree)
  if (free >= leastFreeBytes) return false
  let hasRemoved = false
  for (const entry of await readdir(worktree, { recursive: true, withFileTypes: true }).catch(() => [])) {
    const path = join(entry.parentPath, entry.name)
    const file = entry.isFile() ? await lstatIfThere(path) : undefined
    if (file === undefined || file.mtimeMs < sinceMs || file.size < Math.min(plentyBytes, size / 2)) continue
    await rm(path, { force: true })
    hasRemoved = true
  }
  return hasRemoved
}
