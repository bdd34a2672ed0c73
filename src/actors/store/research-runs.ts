import type { Comparison } from '../../machines/research/comparison.ts'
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

/** What a research run has come to hold besides its attempts. */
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

  setComparison(runId: string, comparison: Comparison): void {
    this.#db.run(
      'UPDATE research_runs SET comparison = ? WHERE run_id = ?',
      JSON.stringify(comparison),
      runId,
    )
  }

  comparison(runId: string): Comparison | null {
    const row = this.#db.get<{ comparison: string | null }>(
      'SELECT comparison FROM research_runs WHERE run_id = ?',
      runId,
    )
    return JSON.parse(row?.comparison ?? 'null') as Comparison | null
  }

  addGuidance(runId: string, text: string): void {
    this.#db.run('INSERT INTO guidance (run_id, text) VALUES (?, ?)', runId, text)
  }

  guidance(runId: string): string[] {
    return this.#db
      .all<{ text: string }>('SELECT text FROM guidance WHERE run_id = ? ORDER BY seq', runId)
      .map(({ text }) => text)
  }

  get(runId: string): ResearchRow | undefined {
    return this.#db.get(
      `SELECT baseline_inputs AS baselineInputs, branch, branch_commit AS "commit", branch_note AS note
       FROM research_runs WHERE run_id = ?`,
      runId,
    )
  }
}
