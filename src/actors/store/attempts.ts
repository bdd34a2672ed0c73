import { english, noMessage, type Message } from '../../machines/base/message.ts'
import type { AttemptResult } from '../../machines/research/attempt-result.ts'
import type { AttemptStart, Progress } from '../../machines/research/stopping.ts'
import type { Database } from './database.ts'
import { codedColumn, withMessage, type WithCoded } from './message-columns.ts'

/** Number 0 is the baseline. */
export interface AttemptRow extends AttemptResult {
  number: number
  hypothesis: string
  model: string | null
  /** The best commit at the time, which `commit` is on top of and was measured against. */
  parent: string | null
  commit: string | null
  /** The attempt whose files its proposer started from. */
  parentNumber: number | null
  diffstat: string | null
  /** The new files that are not in its commit, each with the reason. */
  leftOut: Message[]
  keptByHand: boolean
  finishedAt: number
}

export type NewAttempt = Omit<AttemptRow, 'finishedAt' | 'keptByHand'> & {
  tree: string | null
  providerFailed: boolean
}

/** The latest kept attempt, or the baseline if none is kept. */
export type Best = AttemptRow & { commit: string }

type Stored = Omit<AttemptRow, 'otherMetrics' | 'leftOut' | 'keptByHand'> & {
  otherMetrics: string
  leftOut: string
  keptByHand: number
}

const select = `SELECT number, outcome, metric, gain, other_metrics AS otherMetrics, reason, coded, hypothesis, model,
  parent_commit AS parent, candidate_commit AS "commit", parent_number AS parentNumber, diffstat,
  left_out AS leftOut, kept_by_hand AS keptByHand, finished_at AS finishedAt FROM attempts WHERE run_id = ?`

/** Attempts that run at once end in any order. `seq` is that order, and `number` the order of their starts. */
export class Attempts {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  start(runId: string, lane: number): void {
    const sql = 'INSERT INTO attempt_starts SELECT ?, count(*) + 1, ? FROM attempt_starts WHERE run_id = ?'
    this.#db.run(sql, runId, lane, runId)
  }

  startOf(runId: string, number: number): AttemptStart | undefined {
    return this.#starts('number = ?', runId, number)[0]
  }

  /** Those that have started and not ended. */
  open(runId: string): AttemptStart[] {
    return this.#starts('number NOT IN (SELECT number FROM attempts WHERE run_id = ?)', runId, runId)
  }

  /** False if the attempt was already there. */
  add(runId: string, attempt: NewAttempt): boolean {
    const { number, outcome, metric, gain, otherMetrics, reason, hypothesis, model, parent, commit, tree } =
      attempt
    const result = [outcome, metric, gain, JSON.stringify(otherMetrics), english(reason)]
    const values = [
      number,
      ...result,
      hypothesis,
      model,
      parent,
      commit,
      tree,
      Number(attempt.providerFailed),
    ]
    const later = [
      codedColumn(reason),
      attempt.parentNumber,
      attempt.diffstat,
      JSON.stringify(attempt.leftOut),
    ]
    const sql = `INSERT OR IGNORE INTO attempts VALUES (NULL, ${'?, '.repeat(18)}0)`
    return this.#db.run(sql, runId, ...values, Date.now(), ...later) > 0
  }

  /** For a person's decision. */
  overrule(runId: string, number: number, outcome: 'kept' | 'rejected', reason: Message): void {
    const sql = `UPDATE attempts SET outcome = ?, reason = ?, coded = ?, kept_by_hand = ?, gain = NULL
      WHERE run_id = ? AND number = ?`
    this.#db.run(
      sql,
      outcome,
      english(reason),
      codedColumn(reason),
      Number(outcome === 'kept'),
      runId,
      number,
    )
  }

  get(runId: string, number: number): AttemptRow | undefined {
    return this.#rows('number = ?', runId, number)[0]
  }

  /** By number, without the baseline. */
  of(runId: string): AttemptRow[] {
    return this.#rows('number > 0 ORDER BY number', runId)
  }

  /** The kept attempts in order, without the baseline. Each builds on the one before. */
  kept(runId: string): AttemptRow[] {
    return this.#rows("number > 0 AND outcome = 'kept' ORDER BY seq", runId)
  }

  best(runId: string): Best | undefined {
    return this.#rows("outcome = 'kept' ORDER BY seq DESC LIMIT 1", runId)[0] as Best | undefined
  }

  withCommit(runId: string, commit: string): AttemptRow | undefined {
    return this.#rows("candidate_commit = ? ORDER BY outcome = 'kept' DESC, seq LIMIT 1", runId, commit)[0]
  }

  firstWithTree(runId: string, tree: string): AttemptRow | undefined {
    return this.#rows('candidate_tree = ? ORDER BY seq LIMIT 1', runId, tree)[0]
  }

  count(runId: string): number {
    return (
      this.#db.get<{ count: number }>(
        'SELECT count(*) AS count FROM attempts WHERE run_id = ? AND number > 0',
        runId,
      )?.count ?? 0
    )
  }

  sinceKeep(runId: string): number {
    return this.#since("outcome = 'kept'", runId).length
  }

  outage(runId: string): Progress['outage'] {
    const failures = this.#since('NOT provider_failed', runId)
    return { attempts: failures.length, message: failures[0]?.reason ?? noMessage }
  }

  /** Those that ended after the last one that meets the condition, newest first. */
  #since(condition: string, runId: string): Pick<AttemptRow, 'reason'>[] {
    return this.#db
      .all<WithCoded<Pick<AttemptRow, 'reason'>>>(
        `SELECT reason, coded FROM attempts WHERE run_id = ?
       AND seq > (SELECT max(seq) FROM attempts WHERE run_id = ? AND ${condition}) ORDER BY seq DESC`,
        runId,
        runId,
      )
      .map((row) => withMessage<Pick<AttemptRow, 'reason'>>('reason', row))
  }

  #starts(condition: string, runId: string, value: string | number): AttemptStart[] {
    const sql = `SELECT number, lane FROM attempt_starts WHERE run_id = ? AND ${condition} ORDER BY number`
    return this.#db.all(sql, runId, value)
  }

  #rows(condition: string, runId: string, ...values: (string | number)[]): AttemptRow[] {
    return this.#db.all<WithCoded<Stored>>(`${select} AND ${condition}`, runId, ...values).map((row) =>
      withMessage<AttemptRow>('reason', {
        ...row,
        otherMetrics: JSON.parse(row.otherMetrics) as AttemptRow['otherMetrics'],
        leftOut: JSON.parse(row.leftOut) as Message[],
        keptByHand: row.keptByHand === 1,
      }),
    )
  }
}
