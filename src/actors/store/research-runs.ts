import type { Database } from './database.ts'

export interface Published {
  branch: string | null
  commit: string | null
  note: string | null
}

export interface ResearchRow extends Published {
  /** The fingerprint of the evaluator's files and data as the baseline saw them. */
  baselineInputs: string
}

/** What a research run learns about itself once its baseline is measured. */
export class ResearchRuns {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(runId: string, baselineInputs: string): void {
    this.#db.run(
      'INSERT OR IGNORE INTO research_runs (run_id, baseline_inputs) VALUES (?, ?)',
      runId,
      baselineInputs,
    )
  }

  setPublished(runId: string, { branch, commit, note }: Published): void {
    const sql = 'UPDATE research_runs SET branch = ?, branch_commit = ?, branch_note = ? WHERE run_id = ?'
    this.#db.run(sql, branch, commit, note, runId)
  }

  get(runId: string): ResearchRow | undefined {
    return this.#db.get(
      `SELECT baseline_inputs AS baselineInputs, branch, branch_commit AS "commit", branch_note AS note
       FROM research_runs WHERE run_id = ?`,
      runId,
    )
  }
}
