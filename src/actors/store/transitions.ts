import type { StateValue } from 'xstate'
import type { Database } from './database.ts'

/** Holds only names, never a context or an event's payload, so it is safe to show to anyone. */
export interface Transition {
  actor: string
  chart: string
  event: string
  value: StateValue
  at: number
}
export type StoredTransition = Transition & { seq: number }

export type Owner = { runId: string } | { taskId: string }

interface Span {
  after?: number
  before?: number
  actor?: string
}

/** Every change of state of a run's or a task's actors. */
export class Transitions {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(owner: Owner, transitions: Transition[]): void {
    const [column, id] = columnOf(owner)
    const sql = `INSERT INTO transitions (${column}, actor, chart, event, value, at) VALUES (?, ?, ?, ?, ?, ?)`
    for (const { actor, chart, event, value, at } of transitions)
      this.#db.run(sql, id, actor, chart, event, JSON.stringify(value), at)
  }

  /** Each actor's latest transition, in the order in which the actors started. */
  latest(owner: Owner): StoredTransition[] {
    const [column, id] = columnOf(owner)
    const ends = `SELECT min(seq) AS first, max(seq) AS seq FROM transitions WHERE ${column} = ? GROUP BY actor`
    return this.#rows(`JOIN (${ends}) USING (seq) ORDER BY first`, id)
  }

  /** The `seq` at which the actor last entered a top-level state, or 0. */
  lastEntered(owner: Owner, actor: string, state: string): number {
    const [column, id] = columnOf(owner)
    const clause = `WHERE ${column} = ? AND actor = ? AND value = ? ORDER BY seq DESC LIMIT 1`
    return this.#rows(clause, id, actor, JSON.stringify(state))[0]?.seq ?? 0
  }

  /** The newest `most` transitions between two cursors, for one actor or for all. Oldest first. */
  between(owner: Owner, span: Span, most: number): StoredTransition[] {
    const [column, id] = columnOf(owner)
    const { after = 0, before = Number.MAX_SAFE_INTEGER, actor = '*' } = span
    const clause = `WHERE ${column} = ? AND seq > ? AND seq < ? AND actor GLOB ? ORDER BY seq DESC LIMIT ?`
    return this.#rows(clause, id, after, before, actor, most).reverse()
  }

  #rows(clause: string, ...values: (string | number)[]): StoredTransition[] {
    return this.#db
      .all<StoredTransition & { value: string }>(
        `SELECT seq, actor, chart, event, value, at FROM transitions ${clause}`,
        ...values,
      )
      .map((row) => ({ ...row, value: JSON.parse(row.value) as StateValue }))
  }
}

function columnOf(owner: Owner): [string, string] {
  return 'runId' in owner ? ['run_id', owner.runId] : ['task_id', owner.taskId]
}
