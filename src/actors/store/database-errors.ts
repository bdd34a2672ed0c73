import Sqlite from 'better-sqlite3'
import { TroupeError } from '../base/errors.ts'

/** By SQLite's primary code: what is wrong with the database, and what to do. */
const troubles: Record<string, [state: string, remedy: string]> = {
  BUSY: ['is locked by another program', 'Close the program that is writing to it, then try again.'],
  FULL: ['has no room to grow', 'Free some disk space, then try again.'],
  IOERR: ['cannot be read or written', 'Check that its disk works and has room, then try again.'],
  READONLY: ['is read-only', 'Let this user write to it and to its folder, then try again.'],
  CORRUPT: [
    'is damaged',
    'Stop dsh, then restore the file from a backup or move it aside. Results stay in their repositories, under refs/troupe/.',
  ],
}

/**
 * Turns an error of the database file or its disk into one with a remedy. Any other error is returned
 * unchanged.
 */
export function explained(error: unknown, path: string): unknown {
  const trouble = error instanceof Sqlite.SqliteError ? troubles[error.code.split('_')[1] ?? ''] : undefined
  if (trouble === undefined || !(error instanceof Error)) return error
  return new TroupeError(`Troupe's database, ${path}, ${trouble[0]} (${error.message}).`, trouble[1])
}
