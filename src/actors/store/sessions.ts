import type { EffortState } from '../../machines/turn/effort.ts'
import type { Database } from './database.ts'

/** What one review found, for as long as it is open. */
export interface Defects {
  report: string
  /** The files of the change that was reviewed. */
  reviewed: string[]
  /** The files that the defects are in, as the reviewer saw them. */
  files: { path: string; digest: string }[]
  /** The executor has had the report in a request that it answered. */
  isTold: boolean
  /** How many tasks have begun since. */
  age: number
}

/** The root sessions that Troupe has seen. */
export class Sessions {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  touch(id: string): void {
    this.#db.run(
      'INSERT INTO sessions (id, updated_at) VALUES (?, ?) ON CONFLICT DO UPDATE SET updated_at = excluded.updated_at',
      id,
      Date.now(),
    )
  }

  /** Stored in the `dial` column, whose name is fixed by a released format. */
  effortState(id: string): EffortState | null {
    const row = this.#db.get<{ dial: string | null }>('SELECT dial FROM sessions WHERE id = ?', id)
    return JSON.parse(row?.dial ?? 'null') as EffortState | null
  }

  setEffortState(id: string, state: EffortState): void {
    this.#db.run('UPDATE sessions SET dial = ? WHERE id = ?', JSON.stringify(state), id)
  }

  /** Oldest first. */
  defects(id: string): Defects[] {
    const row = this.#db.get<{ defects: string }>('SELECT defects FROM sessions WHERE id = ?', id)
    return JSON.parse(row?.defects ?? '[]') as Defects[]
  }

  setDefects(id: string, defects: Defects[]): void {
    this.#db.run('UPDATE sessions SET defects = ? WHERE id = ?', JSON.stringify(defects), id)
  }

  /** The context's size between turns. Null during a turn, whose own snapshot has it. */
  tokens(id: string): number | null {
    return (
      this.#db.get<{ tokens: number | null }>('SELECT tokens FROM sessions WHERE id = ?', id)?.tokens ?? null
    )
  }

  setTokens(id: string, tokens: number | null): void {
    this.#db.run('UPDATE sessions SET tokens = ? WHERE id = ?', tokens, id)
  }

  idleSince(time: number): string[] {
    return this.#db
      .all<{ id: string }>('SELECT id FROM sessions WHERE updated_at < ?', time)
      .map(({ id }) => id)
  }

  /** Also deletes the session's tasks and its archive. */
  delete(id: string): void {
    this.#db.run('DELETE FROM sessions WHERE id = ?', id)
  }
}
