import { statfs } from 'node:fs/promises'
import { diskFull } from '../base/outage.ts'

const leastFreeBytes = 1_048_576

/** Call this before blaming a failure on a candidate: on a full disk, anything fails. */
export async function requireRoom(...folders: string[]): Promise<void> {
  for (const folder of folders) {
    const disk = await statfs(folder).catch(() => undefined)
    // Some network and virtual file systems report no size at all.
    if (disk !== undefined && disk.blocks > 0 && disk.bavail * disk.bsize < leastFreeBytes)
      throw diskFull(`The disk that holds ${folder} is full.`)
  }
}
