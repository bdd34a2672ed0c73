import type { Database } from './database.ts'

export interface WorktreeRow {
  name: string
  path: string
  /**
   * The paths that the `copy`, `link` and `setup` settings added to the worktree. Null until all three have
   * finished.
   */
  dependencies: string[] | null
}

/**
 * The worktrees that Troupe made. A row is written before its folder is created, so a crash cannot leave a
 * folder with no row.
 */
export class WorktreeRows {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  save(runId: string, { name, path, dependencies }: WorktreeRow): void {
    const sql = 'INSERT OR REPLACE INTO worktrees VALUES (?, ?, ?, ?)'
    this.#db.run(sql, runId, name, path, dependencies && JSON.stringify(dependencies))
  }

  of(runId: string): WorktreeRow[] {
    return this.#db
      .all<{ name: string; path: string; supplied: string | null }>(
        'SELECT name, path, supplied FROM worktrees WHERE run_id = ?',
        runId,
      )
      .map(({ supplied, ...row }) => ({
        ...row,
        dependencies: JSON.parse(supplied ?? 'null') as string[] | null,
      }))
  }

  remove(runId: string, name: string): void {
    this.#db.run('DELETE FROM worktrees WHERE run_id = ? AND name = ?', runId, name)
  }
}
