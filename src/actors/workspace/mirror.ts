import { constants } from 'node:fs'
import { copyFile, mkdir, readdir, readlink, utimes } from 'node:fs/promises'
import { join } from 'node:path'
import { createLink, lstatIfThere, removeTree } from '../base/files.ts'
import { allSettle } from '../base/wait.ts'

/** `utimes` takes a float, which cannot hold a timestamp's last digits. */
const toleranceMs = 0.01

/**
 * Makes `to` the same as `from`, with the timestamps that build tools go by. As with rsync, a file of the same
 * size and time is not copied again. Links are never followed.
 */
export async function mirror(from: string, to: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted()
  const [source, target] = await Promise.all([lstatIfThere(from), lstatIfThere(to)])
  if (source?.isDirectory()) {
    if (!target?.isDirectory()) {
      await removeTree(to)
      await mkdir(to)
    }
    const names = new Set([...(await readdir(from)), ...(await readdir(to))])
    return allSettle([...names].map((name) => mirror(join(from, name), join(to, name), signal)))
  }
  const isSame =
    source?.isFile() &&
    source.mode === target?.mode &&
    source.size === target.size &&
    Math.abs(source.mtimeMs - target.mtimeMs) < toleranceMs
  if (isSame) return
  if (target !== undefined) await removeTree(to)
  if (source?.isSymbolicLink()) await createLink(await readlink(from), to, from)
  else if (source?.isFile()) {
    await copyFile(from, to, constants.COPYFILE_FICLONE)
    await utimes(to, source.atimeMs / 1000, source.mtimeMs / 1000)
  }
}
