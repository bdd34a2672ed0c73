import Sqlite from 'better-sqlite3'
import type { WaitState } from '../../machines/lifecycle/waiting.ts'
import { TroupeError } from '../base/errors.ts'
import { Outage } from '../base/outage.ts'

/** By SQLite's primary code: what is wrong with the database, and what to do. */
const troubles: Record<string, [state: string, remedy: string, wait?: WaitState]> = {
  BUSY: ['is locked by another program', 'Close the program that is writing to it.', 'waitingForDatabase'],
  FULL: ['has no room to grow', 'Free some disk space.', 'waitingForDisk'],
  IOERR: ['cannot be read or written', 'Check that its disk works and has room.', 'waitingForDisk'],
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
  const [state, remedy, wait] = trouble
  const reason = `Troupe's database, ${path}, ${state} (${error.message}).`
  return wait === undefined ? new TroupeError(reason, remedy) : new Outage(wait, reason, remedy)
}
