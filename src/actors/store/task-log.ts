import type { Message } from '../../machines/base/message.ts'
import type { Topic } from '../../machines/judge/questions.ts'
import type { Fact } from '../../machines/session/facts.ts'
import type { ShrinkMethod } from '../../machines/turn/features.ts'
import type { Database } from './database.ts'

export interface Decision {
  type: 'decision'
  topic: Topic
  by: 'jev' | 'local'
  /** Why Jev did not answer. */
  reason: string | null
  answer: unknown
  why: Message
  usd: number | null
}

export interface Replacement {
  type: 'replacement'
  method: ShrinkMethod
  tokensBefore: number
  tokensAfter: number
  kept: { id: string; source: string }[]
  archived: number
}

export interface Note {
  type: 'note'
  topic: 'compaction' | 'review' | 'advisor' | 'effort' | 'delegation'
  text: Message
}

export type Happening = Decision | Replacement | Note
export type TaskRecord = Happening & { at: string }

/** What a task saw and did, in order. */
export class TaskLog {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  addFact(taskId: string, fact: Fact): void {
    this.#db.run('INSERT INTO task_facts (task_id, fact) VALUES (?, ?)', taskId, JSON.stringify(fact))
  }

  facts(taskId: string): { seq: number; fact: Fact }[] {
    return this.#db
      .all<{ seq: number; fact: string }>(
        'SELECT seq, fact FROM task_facts WHERE task_id = ? ORDER BY seq',
        taskId,
      )
      .map(({ seq, fact }) => ({ seq, fact: JSON.parse(fact) as Fact }))
  }

  addRecord(taskId: string, record: TaskRecord): void {
    this.#db.run('INSERT INTO task_records (task_id, record) VALUES (?, ?)', taskId, JSON.stringify(record))
  }

  records(taskId: string): TaskRecord[] {
    return this.#db
      .all<{ record: string }>('SELECT record FROM task_records WHERE task_id = ? ORDER BY seq', taskId)
      .map(({ record }) => JSON.parse(record) as TaskRecord)
  }

  /** The latest replacement in any of the session's tasks. */
  latestReplacement(sessionId: string): Replacement | null {
    const sql = `SELECT record FROM task_records r JOIN tasks t ON t.id = r.task_id
      WHERE t.session_id = ? AND record ->> 'type' = 'replacement' ORDER BY r.seq DESC LIMIT 1`
    return JSON.parse(
      this.#db.get<{ record: string }>(sql, sessionId)?.record ?? 'null',
    ) as Replacement | null
  }

  addReply(taskId: string, messageId: string): void {
    this.#db.run('INSERT OR IGNORE INTO task_replies VALUES (?, ?)', messageId, taskId)
  }

  taskOfReply(messageId: string): string | undefined {
    return this.#db.get<{ id: string }>(
      'SELECT task_id AS id FROM task_replies WHERE message_id = ?',
      messageId,
    )?.id
  }
}
