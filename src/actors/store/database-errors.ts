import Sqlite from 'better-sqlite3'
import { msg, type Message } from '../../machines/base/message.ts'
import type { WaitState } from '../../machines/lifecycle/waiting.ts'
import { TroupeError } from '../base/errors.ts'
import { Outage } from '../base/outage.ts'

/** By SQLite's primary code: what is wrong with the database, and what to do. */
const troubles: Record<string, [state: Message, remedy: Message, wait?: WaitState]> = {
  BUSY: [
    msg`is locked by another program`,
    msg`Close the program that is writing to it.`,
    'waitingForDatabase',
  ],
  FULL: [msg`has no room to grow`, msg`Free some disk space.`, 'waitingForDisk'],
  IOERR: [msg`cannot be read or written`, msg`Check that its disk works and has room.`, 'waitingForDisk'],
  READONLY: [msg`is read-only`, msg`Let this user write to it and to its folder, then try again.`],
  CORRUPT: [
    msg`is damaged`,
    msg`Stop dsh, then restore the file from a backup or move it aside. Results stay in their repositories, under refs/troupe/.`,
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
  const reason = msg`Troupe's database, ${path}, ${state} (${error.message}).`
  return wait === undefined ? new TroupeError(reason, remedy) : new Outage(wait, reason, remedy)
}
