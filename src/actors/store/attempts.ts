import type { Standing } from '../../machines/research/stopping.ts'
import type { Incumbent, Verdict } from '../../machines/research/verdict.ts'
import type { Database } from './database.ts'

/** Number 0 is the baseline. */
export interface AttemptRow extends Verdict {
  number: number
  hypothesis: string
  parent: string | null
  commit: string | null
  finishedAt: number
}

export type NewAttempt = Omit<AttemptRow, 'finishedAt'> & { tree: string | null; providerFailed: boolean }

const select = `SELECT number, outcome, metric, reason, hypothesis, parent_commit AS parent,
  candidate_commit AS "commit", finished_at AS finishedAt FROM attempts WHERE run_id = ?`

export class Attempts {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  /** False if the attempt was already there. */
  add(runId: string, attempt: NewAttempt): boolean {
    const { number, outcome, metric, reason, hypothesis, parent, commit, tree, providerFailed } = attempt
    const values = [number, outcome, metric, reason, hypothesis, parent, commit, tree, Number(providerFailed)]
    const sql = 'INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)'
    return this.#db.run(sql, runId, ...values, Date.now()) > 0
  }

  get(runId: string, number: number): AttemptRow | undefined {
    return this.#db.get(`${select} AND number = ?`, runId, number)
  }

  /** In order, without the baseline. */
  of(runId: string): AttemptRow[] {
    return this.#db.all(`${select} AND number > 0 ORDER BY number`, runId)
  }

  firstWithTree(runId: string, tree: string): AttemptRow | undefined {
    return this.#db.get(`${select} AND candidate_tree = ? ORDER BY number`, runId, tree)
  }

  count(runId: string): number {
    const sql = 'SELECT count(*) AS count FROM attempts WHERE run_id = ? AND number > 0'
    return this.#db.get<{ count: number }>(sql, runId)?.count ?? 0
  }

  best(runId: string): Incumbent | undefined {
    return this.#db.get(
      `SELECT candidate_commit AS "commit", metric FROM attempts
       WHERE run_id = ? AND outcome = 'kept' ORDER BY number DESC`,
      runId,
    )
  }

  outage(runId: string): Standing['outage'] {
    const failures = this.#db.all<AttemptRow>(
      `${select} AND number > (SELECT max(number) FROM attempts WHERE run_id = ? AND NOT provider_failed)
       ORDER BY number DESC`,
      runId,
      runId,
    )
    return { attempts: failures.length, message: failures[0]?.reason ?? '' }
  }
}
