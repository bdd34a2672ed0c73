import type { Database } from './database.ts'

/** What was edited in the web page. Each key is a path, such as `turn.mode`. */
export class Overrides {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  /** The section's values, keyed without the section's prefix. */
  under(section: string): Record<string, unknown> {
    const rows = this.#db.all<{ key: string; value: string }>(
      'SELECT key, value FROM overrides WHERE key GLOB ? ORDER BY key',
      `${section}.*`,
    )
    return Object.fromEntries(
      rows.map(({ key, value }) => [key.slice(section.length + 1), JSON.parse(value) as unknown]),
    )
  }

  set(section: string, name: string, value: unknown): void {
    this.#db.run(
      'INSERT OR REPLACE INTO overrides VALUES (?, ?)',
      `${section}.${name}`,
      JSON.stringify(value),
    )
  }

  delete(section: string, name: string): void {
    this.#db.run('DELETE FROM overrides WHERE key = ?', `${section}.${name}`)
  }
}
