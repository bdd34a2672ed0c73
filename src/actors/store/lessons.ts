import { english, type Message } from '../../machines/base/message.ts'
import type { Database } from './database.ts'
import { codedColumn, withMessage, type WithCoded } from './message-columns.ts'
import type { Role } from './task-spend.ts'

/** Only `applied` lessons count towards a weight. */
export type LessonState = 'unassessable' | 'recorded' | 'proposed' | 'applied' | 'rejected' | 'reverted'

export interface Lesson {
  id: number
  workspace: string
  model: string
  role: Role
  sessionId: string
  /** Identifies the report or the rating that the lesson comes from, so that it is not counted twice. */
  source: string
  quality: number | null
  why: Message
  state: LessonState
}

const select =
  'SELECT id, workspace, model, role, session_id AS sessionId, source, quality, why, coded, state FROM lessons'

export class Lessons {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add({ workspace, model, role, sessionId, source, quality, why, state }: Omit<Lesson, 'id'>): void {
    this.#db.run(
      'INSERT OR IGNORE INTO lessons VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      workspace,
      model,
      role,
      sessionId,
      source,
      quality,
      english(why),
      state,
      Date.now(),
      codedColumn(why),
    )
  }

  get(id: number): Lesson | undefined {
    return this.#rows('id = ?', id)[0]
  }

  has(source: string): boolean {
    return this.#db.get('SELECT 1 FROM lessons WHERE source = ?', source) !== undefined
  }

  /** Oldest first. */
  in(workspace: string): Lesson[] {
    return this.#rows('workspace = ? ORDER BY id', workspace)
  }

  from(sessionId: string): Lesson[] {
    return this.#rows('session_id = ?', sessionId)
  }

  workspaces(): string[] {
    return this.#db
      .all<{ workspace: string }>('SELECT DISTINCT workspace FROM lessons')
      .map((row) => row.workspace)
  }

  setState(id: number, state: LessonState): void {
    this.#db.run('UPDATE lessons SET state = ? WHERE id = ?', state, id)
  }

  delete(id: number): void {
    this.#db.run('DELETE FROM lessons WHERE id = ?', id)
  }

  deleteUnusedBefore(time: number): void {
    this.#db.run("DELETE FROM lessons WHERE created_at < ? AND state NOT IN ('applied', 'proposed')", time)
  }

  #rows(clause: string, value: string | number): Lesson[] {
    return this.#db
      .all<WithCoded<Lesson>>(`${select} WHERE ${clause}`, value)
      .map((row) => withMessage<Lesson>('why', row))
  }
}
