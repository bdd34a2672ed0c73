// The doctor has connections of its own: opening the store would create the database, or migrate it.
import { statSync } from 'node:fs'
import Sqlite from 'better-sqlite3'
import { count } from '../../../machines/base/amounts.ts'
import type { Status } from '../../../machines/lifecycle/ending.ts'
import { hasCode, messageOf } from '../../base/errors.ts'
import { migrations } from '../../store/migrations.ts'
import { ok, problem, type Finding } from './finding.ts'

export interface KnownRun {
  id: string
  status: Status
  commonDir: string
}

const busyTimeoutMs = 2000
const restore =
  'Stop dsh. Restore the file from a backup, or move it aside with its -wal and -shm files. Results stay under refs/troupe/ in their repositories.'

export function checkDatabase(path: string): Finding {
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size
    if (size === undefined) return ok('database', `${path} will be made when Troupe is first used.`)
    const [format, damage] = connected(
      path,
      true,
      (db) => [formatOf(db), String(db.pragma('quick_check(1)', { simple: true }))] as const,
    )
    if (format > migrations.length) {
      const text = `${path} has format ${format}, and this Troupe reads formats up to ${migrations.length}.`
      return problem('database', text, 'Update dsh-troupe in this profile.')
    }
    if (damage !== 'ok') return problem('database', `${path} is damaged: ${damage}`, restore)
    connected(path, false, (db) => db.exec(`BEGIN IMMEDIATE; PRAGMA user_version = ${format}; ROLLBACK`))
    const runs = count(knownRuns(path)?.length ?? 0, 'run')
    return ok('database', `${path} is sound: format ${format}, ${runs}, ${(size / 1e6).toFixed(1)} MB.`)
  } catch (error) {
    return problem('database', `${path} cannot be used: ${messageOf(error)}.`, remedyFor(error))
  }
}

/** Undefined if the runs cannot be read, in which case nothing may be reported as a leftover. */
export function knownRuns(path: string): KnownRun[] | undefined {
  try {
    if (statSync(path, { throwIfNoEntry: false }) === undefined) return []
    return connected(path, true, (db) => {
      if (formatOf(db) > migrations.length) return undefined
      if (formatOf(db) === 0) return []
      return db.prepare<[], KnownRun>('SELECT id, status, common_dir AS commonDir FROM runs').all()
    })
  } catch {
    return undefined
  }
}

function remedyFor(error: unknown): string {
  if (hasCode(error, 'SQLITE_NOTADB', 'SQLITE_CORRUPT')) return restore
  if (hasCode(error, 'SQLITE_BUSY'))
    return 'Close the program that holds it, such as a SQLite shell or a backup.'
  return 'Check the free disk space, and that you own the file and its folder.'
}

const formatOf = (db: Sqlite.Database): number => Number(db.pragma('user_version', { simple: true }))

function connected<Result>(path: string, readonly: boolean, work: (db: Sqlite.Database) => Result): Result {
  const db = new Sqlite(path, { readonly, fileMustExist: true, timeout: busyTimeoutMs })
  try {
    return work(db)
  } finally {
    db.close()
  }
}
