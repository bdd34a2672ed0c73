import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { printingSchema, readingSchema } from '../../machines/measuring/metric.ts'
import type { Database } from './database.ts'
import { parseRecord } from './records.ts'

const printed = printingSchema.optional()

/** The values that have limits, by name. */
export const limitedSchema = z.record(
  z.string(),
  z.object({ metric: z.number(), unit: z.string().nullable().optional(), printed }),
)
export type Limited = z.infer<typeof limitedSchema>

const sampleSchema = readingSchema.and(
  z.object({
    ms: z.number(),
    printed,
    limited: limitedSchema.optional(),
    /** The node or the slot that it was taken on, if there are several. */
    site: z.string().optional(),
  }),
)
export type Sample = z.infer<typeof sampleSchema>
export type Valued = Extract<Sample, { metric: number }>

export interface Measurement {
  /** Names the measurement within its run, so that it is taken once. */
  key: string
  /** Measurements that share this get one seed. By default it is `key`. */
  seedKey?: string
  commit: string
  /** Where to take it, to be compared with another from there. */
  site?: string
  /** A candidate's first measurement. Only a good one leads to more, so it is biased and is left out of means. */
  isFirstLook: boolean
  /** Part of a final verification. The search neither uses it nor judges the noise by it. */
  isFinal?: boolean
  isHoldout?: boolean
}

/** Every run of an evaluator. */
export class Measurements {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(runId: string, measurement: Measurement, sample: Sample): void {
    const { key, commit, isFirstLook, isHoldout = false, isFinal = isHoldout } = measurement
    const values = [
      key,
      commit,
      Number(isFirstLook),
      'metric' in sample ? sample.metric : null,
      JSON.stringify(sample),
      Number(isFinal),
      Number(isHoldout),
    ]
    this.#db.run('INSERT INTO measurements VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)', runId, ...values)
  }

  get(runId: string, key: string): Sample | undefined {
    const row = this.#db.get<{ sample: string }>(
      'SELECT sample FROM measurements WHERE run_id = ? AND key = ?',
      runId,
      key,
    )
    return row && parseRecord(sampleSchema, row.sample, msg`the measurement ${key}`)
  }

  /** The latest that gave the commit a value. */
  latestOf(runId: string, commit: string, isHoldout = false): Valued | undefined {
    return this.#valued(runId, isHoldout, 'AND measured_commit = ? ORDER BY seq DESC LIMIT 1', commit)[0]
  }

  /** The run's first measurement that gave a value. All later values are in its unit. */
  firstValue(runId: string, isHoldout = false): Valued | undefined {
    return this.#valued(runId, isHoldout, 'ORDER BY seq LIMIT 1')[0]
  }

  /** Whether the commit has failed in the search, other than at its first look. */
  hasFailed(runId: string, commit: string): boolean {
    const sql = `SELECT 1 FROM measurements
      WHERE run_id = ? AND measured_commit = ? AND metric IS NULL AND NOT is_screening AND NOT is_final`
    return this.#db.get(sql, runId, commit) !== undefined
  }

  /** Those that a research run took before its first attempt. */
  ofBaseline(runId: string): Valued[] {
    return this.#valued(runId, false, "AND key GLOB 'baseline-*' ORDER BY seq")
  }

  /** The commit's values in the search, oldest first, without its first look. With `site`, only those from there. */
  valuesOf(runId: string, commit: string, site: string | null = null): number[] {
    const sql = `SELECT metric FROM measurements
      WHERE run_id = ? AND measured_commit = ? AND metric IS NOT NULL AND NOT is_screening AND NOT is_final
      AND (? IS NULL OR sample ->> '$.site' = ?) ORDER BY seq`
    return this.#db.all<{ metric: number }>(sql, runId, commit, site, site).map(({ metric }) => metric)
  }

  /** How many measurements have been taken since this commit was last measured. */
  since(runId: string, commit: string): number {
    const sql = `SELECT count(*) AS count FROM measurements
      WHERE run_id = ? AND seq > (SELECT max(seq) FROM measurements WHERE run_id = ? AND measured_commit = ?)`
    return this.#db.get<{ count: number }>(sql, runId, runId, commit)?.count ?? 0
  }

  /** The fingerprint of the evaluator's files and data, as JSON, that the run's first measurement found. */
  firstInputs(runId: string): string | undefined {
    const sql = 'SELECT baseline_inputs AS inputs FROM research_runs WHERE run_id = ?'
    return this.#db.get<{ inputs: string }>(sql, runId)?.inputs
  }

  /** The table is named for research, but holds this for every run that has an evaluator. */
  keepFirstInputs(runId: string, inputs: string): void {
    this.#db.run('INSERT OR IGNORE INTO research_runs (run_id, baseline_inputs) VALUES (?, ?)', runId, inputs)
  }

  /** Without those on the hold-out. */
  count(runId: string): number {
    return (
      this.#db.get<{ count: number }>(
        'SELECT count(*) AS count FROM measurements WHERE run_id = ? AND NOT is_holdout',
        runId,
      )?.count ?? 0
    )
  }

  /** Whether any commit has given two different values in the search. */
  haveVaried(runId: string): boolean {
    const sql = `SELECT 1 FROM measurements WHERE run_id = ? AND NOT is_final
      GROUP BY measured_commit HAVING min(metric) < max(metric) LIMIT 1`
    return this.#db.get(sql, runId) !== undefined
  }

  #valued(runId: string, isHoldout: boolean, rest: string, ...values: string[]): Valued[] {
    const sql = `SELECT key FROM measurements WHERE run_id = ? AND is_holdout = ? AND metric IS NOT NULL ${rest}`
    return this.#db
      .all<{ key: string }>(sql, runId, Number(isHoldout), ...values)
      .flatMap(({ key }) => this.get(runId, key) ?? [])
      .filter((sample) => 'metric' in sample)
  }
}
