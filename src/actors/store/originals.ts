import type { Database } from './database.ts'

export interface FileState {
  path: string
  /** Empty if there is no such file. */
  digest: string
  /** Null if it is too large, binary or a secret. */
  text: string | null
}

/** The files that the latest turn's file tools wrote to, as they were before the first write. */
export class Originals {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  keep(taskId: string, { path, digest, text }: FileState): void {
    this.#db.run('INSERT OR IGNORE INTO task_originals VALUES (?, ?, ?, ?)', taskId, path, digest, text)
  }

  of(taskId: string): FileState[] {
    return this.#db.all(
      'SELECT path, digest, text FROM task_originals WHERE task_id = ? ORDER BY path',
      taskId,
    )
  }
}
