import type { Reading } from '../../machines/measuring/metric.ts'
import type { Database } from './database.ts'

export type Sample = Reading & { ms: number }

export interface Measurement {
  /** Names the measurement within its run, so that it is taken once. */
  key: string
  commit: string
  /** A candidate's first. It got the candidate noticed, so it flatters it. */
  isScreening: boolean
}

/** Every run of an evaluator. */
export class Measurements {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(runId: string, { key, commit, isScreening }: Measurement, sample: Sample): void {
    const values = [
      key,
      commit,
      Number(isScreening),
      'metric' in sample ? sample.metric : null,
      JSON.stringify(sample),
    ]
    this.#db.run('INSERT INTO measurements VALUES (NULL, ?, ?, ?, ?, ?, ?)', runId, ...values)
  }

  get(runId: string, key: string): Sample | undefined {
    const row = this.#db.get<{ sample: string }>(
      'SELECT sample FROM measurements WHERE run_id = ? AND key = ?',
      runId,
      key,
    )
    return row && (JSON.parse(row.sample) as Sample)
  }

  /** Oldest first, without its screening. */
  valuesOf(runId: string, commit: string): number[] {
    const sql = `SELECT metric FROM measurements
      WHERE run_id = ? AND measured_commit = ? AND metric IS NOT NULL AND NOT is_screening ORDER BY seq`
    return this.#db.all<{ metric: number }>(sql, runId, commit).map(({ metric }) => metric)
  }

  /** How many have been taken since the commit's latest. */
  since(runId: string, commit: string): number {
    const sql = `SELECT count(*) AS count FROM measurements
      WHERE run_id = ? AND seq > (SELECT max(seq) FROM measurements WHERE run_id = ? AND measured_commit = ?)`
    return this.#db.get<{ count: number }>(sql, runId, runId, commit)?.count ?? 0
  }

  count(runId: string): number {
    return (
      this.#db.get<{ count: number }>('SELECT count(*) AS count FROM measurements WHERE run_id = ?', runId)
        ?.count ?? 0
    )
  }

  /** Whether any commit has given two different values. */
  haveVaried(runId: string): boolean {
    const sql =
      'SELECT 1 FROM measurements WHERE run_id = ? GROUP BY measured_commit HAVING min(metric) < max(metric) LIMIT 1'
    return this.#db.get(sql, runId) !== undefined
  }
}
