import { rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasCode } from '../../src/actors/base/errors.ts'
import { Database } from '../../src/actors/store/database.ts'

const largestDiskBytes = 64 * 1_048_576

/** Returns how to free the space again. It refuses any disk that is not plainly there for the purpose. */
export function fillDisk(folder: string): () => void {
  const { blocks, bsize } = statfsSync(folder)
  if (blocks * bsize > largestDiskBytes)
    throw new Error(`The disk of ${folder} is too large to fill. Set TMPDIR to a tmpfs of 64 MB or less.`)
  const filler = join(folder, 'filler')
  try {
    writeFileSync(filler, Buffer.alloc(blocks * bsize))
  } catch (error) {
    if (!hasCode(error, 'ENOSPC')) throw error
  }
  return () => rmSync(filler, { force: true })
}

/** A database in long use writes over its old log, so it goes on working on a disk where all else fails. */
export function growLog(database: string): void {
  const db = new Database(database)
  db.run('CREATE TABLE padding AS SELECT zeroblob(3000000)')
  db.run('DROP TABLE padding')
  db.get('PRAGMA wal_checkpoint(RESTART)')
  db.close()
}
