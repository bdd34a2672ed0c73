import type { Ending, Status } from '../../machines/lifecycle/ending.ts'
import type { Database } from './database.ts'

export interface TaskRow {
  id: string
  sessionId: string
  workspace: string
  request: string
  turns: number
  /** The latest turn is still running, or dsh stopped before that turn ended. */
  isOpen: boolean
  status: Status
  ending: Ending | null
  snapshot: string | null
  chartVersion: number
  baseTree: string | null
  /** Why Jev is no longer asked in this task, or null if it still is. */
  jevStopped: string | null
  /** How many of the reviewer's requests were for reviews on demand. */
  askedRequests: number
  createdAt: number
}

type Stored = Omit<TaskRow, 'isOpen' | 'ending'> & { isOpen: number; ending: string | null }

const select = `SELECT id, session_id AS sessionId, workspace, request, turns, is_open AS isOpen, status, ending,
  snapshot, chart_version AS chartVersion, base_tree AS baseTree, jev_stopped AS jevStopped,
  asked_requests AS askedRequests, created_at AS createdAt FROM tasks`

/** A task is one request of the user's, with every turn that follows until the next. */
export class Tasks {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  insert({
    id,
    sessionId,
    workspace,
    request,
  }: Pick<TaskRow, 'id' | 'sessionId' | 'workspace' | 'request'>): void {
    this.#db.run(
      'INSERT INTO tasks (id, session_id, workspace, request, created_at) VALUES (?, ?, ?, ?, ?)',
      id,
      sessionId,
      workspace,
      request,
      Date.now(),
    )
  }

  get(id: string): TaskRow | undefined {
    return this.#rows('WHERE id = ?', id)[0]
  }

  latestOf(sessionId: string): TaskRow | undefined {
    return this.#rows('WHERE session_id = ? ORDER BY seq DESC LIMIT 1', sessionId)[0]
  }

  newestFirst(most: number): TaskRow[] {
    return this.#rows('ORDER BY seq DESC LIMIT ?', most)
  }

  countTurn(id: string): void {
    this.#db.run('UPDATE tasks SET turns = turns + 1 WHERE id = ?', id)
  }

  countAskedRequest(id: string): void {
    this.#db.run('UPDATE tasks SET asked_requests = asked_requests + 1 WHERE id = ?', id)
  }

  openTurn(id: string): void {
    this.#db.run('UPDATE tasks SET is_open = 1 WHERE id = ?', id)
  }

  closeTurn(id: string): void {
    this.#db.run('UPDATE tasks SET is_open = 0 WHERE id = ?', id)
  }

  /**
   * Does nothing once a later turn has begun, so a turn that is still learning cannot overwrite that turn's
   * state.
   */
  saveState({ id, turns, status, ending, snapshot, chartVersion }: TaskRow): void {
    this.#db.run(
      'UPDATE tasks SET status = ?, ending = ?, snapshot = ?, chart_version = ? WHERE id = ? AND turns = ?',
      status,
      JSON.stringify(ending),
      snapshot,
      chartVersion,
      id,
      turns,
    )
  }

  /** The turn that took the snapshot is over, and the next one must take its own. */
  spendBase(id: string): void {
    this.#db.run('UPDATE tasks SET is_base_spent = 1 WHERE id = ?', id)
  }

  /** Forgets how the files stood before the session's finished turns. */
  dropSpentBases(sessionId: string): void {
    const spent = 'session_id = ? AND is_base_spent = 1'
    this.#db.run(
      `DELETE FROM task_originals WHERE task_id IN (SELECT id FROM tasks WHERE ${spent})`,
      sessionId,
    )
    this.#db.run(`UPDATE tasks SET base_tree = NULL, is_base_spent = 0 WHERE ${spent}`, sessionId)
  }

  setBaseTree(id: string, tree: string): void {
    this.#db.run('UPDATE tasks SET base_tree = ? WHERE id = ?', tree, id)
  }

  stopJev(id: string, reason: string): void {
    this.#db.run('UPDATE tasks SET jev_stopped = ? WHERE id = ?', reason, id)
  }

  latestJevStop(notBefore: number): string | null {
    const sql = `SELECT jev_stopped AS why FROM tasks WHERE created_at >= ?
      AND id IN (SELECT task_id FROM task_spend WHERE role = 'jev') ORDER BY seq DESC LIMIT 1`
    return this.#db.get<{ why: string | null }>(sql, notBefore)?.why ?? null
  }

  delete(id: string): void {
    this.#db.run('DELETE FROM tasks WHERE id = ?', id)
  }

  /** A session's latest task stays as long as the session does. */
  deleteBefore(time: number): void {
    this.#db.run(
      'DELETE FROM tasks WHERE created_at < ? AND seq NOT IN (SELECT max(seq) FROM tasks GROUP BY session_id)',
      time,
    )
  }

  #rows(clause: string, ...values: (string | number)[]): TaskRow[] {
    return this.#db.all<Stored>(`${select} ${clause}`, ...values).map((row) => ({
      ...row,
      isOpen: row.isOpen === 1,
      ending: JSON.parse(row.ending ?? 'null') as Ending | null,
    }))
  }
}
