import type { Ending, Status } from '../../machines/ending.ts'
import type { Command } from '../../machines/lifecycle.ts'
import type { Database } from './database.ts'

export interface RunRow {
  id: string
  kind: string
  /** JSON: everything that was fixed at the start. */
  spec: string
  status: Status
  ending: Ending | null
  activity: string
  /** A command left for the run's owner, or for the next host. */
  request: Command | null
  /** Crashes since the run last made progress. */
  crashes: number
  activeMs: number
  createdAt: number
  updatedAt: number
}

export interface StoredSnapshot {
  snapshot: string
  chartVersion: number
}

export type RunState = Pick<RunRow, 'status' | 'ending' | 'activity'>
export type NewRun = Pick<RunRow, 'id' | 'kind' | 'spec'> & StoredSnapshot & { commonDir: string }

type RawRow = Omit<RunRow, 'ending' | 'request'> & { ending: string | null; request: string | null }

const select = `SELECT id, kind, spec, status, ending, activity, request, crashes, active_ms AS activeMs,
  created_at AS createdAt, updated_at AS updatedAt FROM runs`

export class Runs {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  insert({ id, kind, commonDir, spec, snapshot, chartVersion }: NewRun): void {
    const now = Date.now()
    this.#db.run(
      `INSERT INTO runs (id, kind, common_dir, spec, status, snapshot, chart_version, created_at, updated_at)
       VALUES (?, ?, ?, ?, 'recovering', ?, ?, ?, ?)`,
      id,
      kind,
      commonDir,
      spec,
      snapshot,
      chartVersion,
      now,
      now,
    )
  }

  get(id: string): RunRow | undefined {
    return this.#where('id = ?', id)[0]
  }

  newestFirst(): RunRow[] {
    return this.#where('true')
  }

  unfinished(): RunRow[] {
    return this.#where(
      `status IN ('recovering', 'running', 'cancelling', 'quiescing', 'paused', 'failedClosed')`,
    )
  }

  withRequests(): RunRow[] {
    return this.#where('request IS NOT NULL')
  }

  inRepository(commonDir: string, kind: string): RunRow[] {
    return this.#where('common_dir = ? AND kind = ?', commonDir, kind)
  }

  snapshot(id: string): StoredSnapshot | undefined {
    return this.#db.get('SELECT snapshot, chart_version AS chartVersion FROM runs WHERE id = ?', id)
  }

  saveSnapshot(id: string, { snapshot, chartVersion }: StoredSnapshot): void {
    this.#db.run('UPDATE runs SET snapshot = ?, chart_version = ? WHERE id = ?', snapshot, chartVersion, id)
  }

  setSpec(id: string, spec: string): void {
    this.#db.run('UPDATE runs SET spec = ? WHERE id = ?', spec, id)
  }

  saveState(id: string, { status, ending, activity }: RunState): void {
    this.#db.run(
      'UPDATE runs SET status = ?, ending = ?, activity = ?, updated_at = ? WHERE id = ?',
      status,
      ending && JSON.stringify(ending),
      activity,
      Date.now(),
      id,
    )
  }

  addActiveTime(id: string, ms: number): void {
    this.#db.run('UPDATE runs SET active_ms = active_ms + ? WHERE id = ?', Math.round(ms), id)
  }

  setCrashes(id: string, crashes: number): void {
    this.#db.run('UPDATE runs SET crashes = ? WHERE id = ? AND crashes != ?', crashes, id, crashes)
  }

  leaveRequest(id: string, command: Command): void {
    this.#db.run('UPDATE runs SET request = ? WHERE id = ?', JSON.stringify(command), id)
  }

  /** Clears only this request: another process may have left a newer one. */
  clearRequest(id: string, command: Command): void {
    this.#db.run('UPDATE runs SET request = NULL WHERE id = ? AND request = ?', id, JSON.stringify(command))
  }

  /** Deletes the run with all its records. */
  delete(id: string): void {
    this.#db.run('DELETE FROM runs WHERE id = ?', id)
  }

  #where(condition: string, ...values: string[]): RunRow[] {
    return this.#db.all<RawRow>(`${select} WHERE ${condition} ORDER BY seq DESC`, ...values).map((row) => ({
      ...row,
      ending: JSON.parse(row.ending ?? 'null') as Ending | null,
      request: JSON.parse(row.request ?? 'null') as Command | null,
    }))
  }
}
