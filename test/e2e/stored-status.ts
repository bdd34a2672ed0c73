import { join } from 'node:path'
import Sqlite from 'better-sqlite3'

/** For polling, where a CLI process at each look would take a core from the run that is awaited. */
export function storedStatus(home: string, id: string) {
  const db = new Sqlite(join(home, 'troupe', 'troupe.db'), { readonly: true })
  try {
    return db.prepare<[string], string>('SELECT status FROM runs WHERE id = ?').pluck().get(id)
  } finally {
    db.close()
  }
}
