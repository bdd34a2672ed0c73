import { english, type Message } from '../../machines/base/message.ts'
import type { FileStat } from '../base/changes.ts'
import type { Database } from './database.ts'
import { codedColumn, withMessage, type WithCoded } from './message-columns.ts'

export interface SubmissionRow {
  /** The commit that is checked and applied. Changes to protected files are set aside from it. */
  commit: string
  /** The same work, including the changes that were set aside. */
  wholeCommit: string
  setAside: string[]
  /** New paths that are in neither commit, each with the reason. */
  leftOut: Message[]
  files: FileStat[]
}

export interface CheckRow {
  /** 0 for the provisional run. The final verification's rounds count from 1. */
  round: number
  position: number
  failure: Message | null
  output: string
  ms: number
  /** What the test runner reported, as JSON. */
  tests: string | null
}

export interface ContestantEnd {
  status: 'finished' | 'failed' | 'cancelled'
  problem: Message
  message: string
}

/**
 * Each contestant's submission, check results and end. Rows are never overwritten, so a repeated write is
 * ignored.
 */
export class Contestants {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  addSubmission(
    runId: string,
    contestant: string,
    { commit, wholeCommit, setAside, leftOut, files }: SubmissionRow,
  ): void {
    const values = [commit, wholeCommit, ...[setAside, leftOut, files].map((list) => JSON.stringify(list))]
    this.#db.run(
      'INSERT OR IGNORE INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?)',
      runId,
      contestant,
      ...values,
    )
  }

  submission(runId: string, contestant: string): SubmissionRow | undefined {
    const sql = `SELECT kept_commit AS "commit", whole_commit AS wholeCommit, set_aside AS setAside,
      left_out AS leftOut, files FROM submissions WHERE run_id = ? AND contestant = ?`
    const row = this.#db.get<Record<keyof SubmissionRow, string>>(sql, runId, contestant)
    return (
      row && {
        ...row,
        setAside: JSON.parse(row.setAside) as string[],
        leftOut: JSON.parse(row.leftOut) as Message[],
        files: JSON.parse(row.files) as FileStat[],
      }
    )
  }

  addCheck(
    runId: string,
    contestant: string,
    { round, position, failure, output, ms, tests }: CheckRow,
  ): void {
    const sql = 'INSERT OR IGNORE INTO check_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)'
    this.#db.run(
      sql,
      runId,
      contestant,
      round,
      position,
      failure && english(failure),
      output,
      Math.round(ms),
      tests,
      codedColumn(failure),
    )
  }

  /** By round, and then by position. */
  checks(runId: string, contestant: string): CheckRow[] {
    const sql = `SELECT round, position, failure, output, ms, tests, coded FROM check_results
      WHERE run_id = ? AND contestant = ? ORDER BY round, position`
    return this.#db
      .all<WithCoded<CheckRow>>(sql, runId, contestant)
      .map((row) => withMessage<CheckRow>('failure', row))
  }

  /** False if the contestant had already ended. */
  addEnd(runId: string, contestant: string, { status, problem, message }: ContestantEnd): boolean {
    return (
      this.#db.run(
        'INSERT OR IGNORE INTO contestant_ends VALUES (?, ?, ?, ?, ?, ?)',
        runId,
        contestant,
        status,
        english(problem),
        message,
        codedColumn(problem),
      ) > 0
    )
  }

  end(runId: string, contestant: string): ContestantEnd | undefined {
    const row = this.#db.get<WithCoded<ContestantEnd>>(
      'SELECT status, problem, message, coded FROM contestant_ends WHERE run_id = ? AND contestant = ?',
      runId,
      contestant,
    )
    return row && withMessage<ContestantEnd>('problem', row)
  }
}
