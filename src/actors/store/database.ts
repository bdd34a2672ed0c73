import Sqlite from 'better-sqlite3'
import { msg } from '../../machines/base/message.ts'
import { messageOf, TroupeError } from '../base/errors.ts'
import { Outage } from '../base/outage.ts'
import { explained } from './database-errors.ts'
import { migrations } from './migrations.ts'

type Value = string | number | null

/** SQLite waits for a lock on the calling thread, which is all of dsh. Troupe's own writers need far less. */
const lockTimeoutMs = 1000
/** The databases whose last write failed for a lock. No call waits for these, until a write succeeds. */
const locked = new Set<string>()

/** One connection, with each statement prepared once. Rows are typed by the query that asks for them. */
export class Database {
  readonly #sqlite: Sqlite.Database
  readonly #statements = new Map<string, Sqlite.Statement<Value[]>>()

  constructor(path: string) {
    this.#sqlite = open(path)
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: Value[]): number {
    return this.#writing(() => this.#prepare(sql).run(...values).changes)
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#explaining(() => this.#prepare(sql).get(...values) as Row | undefined)
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#explaining(() => this.#prepare(sql).all(...values) as Row[])
  }

  /** Takes the write lock first, so that what `work` reads still holds when it writes. */
  transaction<Result>(work: () => Result): Result {
    return this.#writing(() => this.#sqlite.transaction(work).immediate())
  }

  /** The outage that a write would meet now. */
  probe(): Outage | undefined {
    try {
      return this.transaction(() => undefined)
    } catch (error) {
      if (error instanceof Outage) return error
      throw error
    }
  }

  close(): void {
    this.#sqlite.close()
  }

  #writing<Result>(work: () => Result): Result {
    try {
      const result = this.#explaining(work)
      if (!this.#sqlite.inTransaction) this.#note(undefined)
      return result
    } catch (error) {
      if (error instanceof Outage) this.#note(error)
      throw error
    }
  }

  #note(outage: Outage | undefined): void {
    const { name } = this.#sqlite
    if (outage === undefined && !locked.has(name)) return
    noteLock(name, outage)
    this.#sqlite.pragma(`busy_timeout = ${timeoutFor(name)}`)
  }

  #explaining<Result>(work: () => Result): Result {
    try {
      return work()
    } catch (error) {
      throw explained(error, this.#sqlite.name)
    }
  }

  #prepare(sql: string): Sqlite.Statement<Value[]> {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare<Value[]>(sql)
    this.#statements.set(sql, statement)
    return statement
  }
}

function noteLock(path: string, error: unknown): void {
  if (error instanceof Outage && error.state === 'waitingForDatabase') locked.add(path)
  else locked.delete(path)
}

function timeoutFor(path: string): number {
  return locked.has(path) ? 0 : lockTimeoutMs
}

function open(path: string): Sqlite.Database {
  let sqlite: Sqlite.Database | undefined
  try {
    sqlite = new Sqlite(path, { timeout: timeoutFor(path) })
    sqlite.pragma('journal_mode = WAL')
    sqlite.pragma('synchronous = FULL')
    sqlite.pragma('foreign_keys = ON')
    migrate(sqlite)
    return sqlite
  } catch (error) {
    sqlite?.close()
    const cause = explained(error, path)
    noteLock(path, cause)
    if (cause instanceof TroupeError) throw cause
    if (messageOf(error).includes('GLIBC_'))
      throw new TroupeError(
        msg`Troupe's SQLite needs glibc 2.34 or later, and this system's is older: ${messageOf(error)}`,
        msg`Run dsh on a newer system or in a container, such as Ubuntu 22.04, Debian 12 or RHEL 9.`,
      )
    throw new TroupeError(
      msg`Troupe cannot open its database, ${path}: ${messageOf(error)}.`,
      msg`Check the free disk space and the permissions. If the file is damaged, restore it from a backup or move it aside.`,
    )
  }
}

function migrate(sqlite: Sqlite.Database): void {
  const version = (): number => Number(sqlite.pragma('user_version', { simple: true }))
  if (version() === migrations.length) return
  const upgrade = sqlite.transaction(() => {
    if (version() > migrations.length) {
      throw new TroupeError(
        msg`${sqlite.name} has format ${version()}, and this Troupe reads formats up to ${migrations.length}.`,
        msg`Update dsh-troupe in this profile. The database was not changed.`,
      )
    }
    for (const migration of migrations.slice(version())) sqlite.exec(migration)
    sqlite.pragma(`user_version = ${migrations.length}`)
  })
  upgrade.immediate()
}
