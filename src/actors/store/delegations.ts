import type { Route } from '../base/ports.ts'
import type { Database } from './database.ts'

export interface Delegation {
  id: number
  callId: string | null
  prompt: string
  /** Null leaves the child on the route that dsh gives it. */
  route: Route | null
  childId: string | null
}

/** The delegations that each task was allowed. `childId` is null until the child starts. */
export class Delegations {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(taskId: string, { callId, prompt, route, childId }: Omit<Delegation, 'id'>): void {
    this.#db.run(
      'INSERT INTO delegations (task_id, call_id, prompt, route, child_id) VALUES (?, ?, ?, ?, ?)',
      taskId,
      callId,
      prompt,
      JSON.stringify(route),
      childId,
    )
  }

  of(taskId: string): Delegation[] {
    return this.#rows('task_id', taskId)
  }

  ofChild(childId: string): Delegation | undefined {
    return this.#rows('child_id', childId)[0]
  }

  assign(id: number, childId: string): void {
    this.#db.run('UPDATE delegations SET child_id = ? WHERE id = ?', childId, id)
  }

  dropRoute(childId: string): void {
    this.#db.run("UPDATE delegations SET route = 'null' WHERE child_id = ?", childId)
  }

  dropUnused(taskId: string, callId: string): void {
    this.#db.run(
      'DELETE FROM delegations WHERE task_id = ? AND call_id = ? AND child_id IS NULL',
      taskId,
      callId,
    )
  }

  #rows(column: 'task_id' | 'child_id', value: string): Delegation[] {
    return this.#db
      .all<Omit<Delegation, 'route'> & { route: string }>(
        `SELECT id, call_id AS callId, prompt, route, child_id AS childId FROM delegations WHERE ${column} = ? ORDER BY id`,
        value,
      )
      .map((row) => ({ ...row, route: JSON.parse(row.route) as Route | null }))
  }
}
