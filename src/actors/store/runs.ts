import { msg } from '../../machines/base/message.ts'
import { replacesRequest, type Command } from '../../machines/lifecycle/commands.ts'
import type { Ending, Status } from '../../machines/lifecycle/ending.ts'
import type { Wait } from '../../machines/lifecycle/waiting.ts'
import { TroupeError } from '../base/errors.ts'
import type { Database } from './database.ts'

export interface RunRow {
  id: string
  kind: string
  /** JSON: everything that was fixed at the start. */
  spec: string
  status: Status
  ending: Ending | null
  activity: string
  /** What its owner last said that it was waiting for. */
  waits: Wait[]
  /** A command left for the run's owner, or for the next host. */
  request: Command | null
  /** Crashes since the run last made progress. */
  crashes: number
  activeMs: number
  /** Whether the retention policy has deleted the run's logs and refs. */
  pruned: 'partly' | 'wholly' | null
  createdAt: number
  updatedAt: number
}

export interface StoredSnapshot {
  snapshot: string
  chartVersion: number
}

export type RunState = Pick<RunRow, 'status' | 'ending' | 'activity'>
export type NewRun = Pick<RunRow, 'id' | 'kind' | 'spec'> & StoredSnapshot & RunOrigin & { commonDir: string }

export interface RunOrigin {
  /** The id that the CLI chose when it asked for the run. */
  id?: string
  /** The session and the call of the tool that started it. */
  toolCall?: string
  /** It only tries an evaluator, and is never listed. */
  isTrial?: boolean
}

export interface RunFilter {
  /** Words that its id, objective, name or repository must all hold. */
  search?: string
  kind?: string
  statuses?: Status[]
}

/** A run with only two fields of its spec, for listings: the spec is by far the largest column. */
export type RunHeadline = Omit<RunRow, 'spec'> & { objective: string; repository: string }

type Parsed = Pick<RunRow, 'ending' | 'request' | 'waits'>
type Raw<Row> = Omit<Row, keyof Parsed> & Record<keyof Parsed, string | null>

const isUnfinished = `status IN ('recovering', 'running', 'cancelling', 'quiescing', 'paused', 'failedClosed')`
const unlimited = -1
const columns = `id, kind, status, ending, activity, waits, request, crashes, active_ms AS activeMs, pruned,
  created_at AS createdAt, updated_at AS updatedAt`
const selectHeadline = `SELECT ${columns}, spec ->> '$.objective' AS objective,
  spec ->> '$.workspace.repository.root' AS repository FROM runs`

const searchedText = `concat_ws(' ', id, spec ->> '$.objective', spec ->> '$.tag', spec ->> '$.workspace.repository.root')`

export function requireUnpruned({ id, pruned }: RunRow): void {
  if (pruned === null) return
  throw new TroupeError(
    msg`Run ${id} is old, and its commits have been pruned. It can still be shown.`,
    msg`To keep later runs for longer, raise retention.days or retention.maxLogBytes in the config.`,
  )
}

export class Runs {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  insert({ id, kind, commonDir, spec, snapshot, chartVersion, toolCall, isTrial = false }: NewRun): void {
    const now = Date.now()
    this.#db.run(
      `INSERT INTO runs (id, kind, common_dir, spec, status, snapshot, chart_version, created_at, updated_at,
       tool_call, is_trial) VALUES (?, ?, ?, ?, 'recovering', ?, ?, ?, ?, ?, ?)`,
      id,
      kind,
      commonDir,
      spec,
      snapshot,
      chartVersion,
      now,
      now,
      toolCall ?? null,
      Number(isTrial),
    )
  }

  get(id: string): RunRow | undefined {
    return this.#where('id = ?', id)[0]
  }

  headline(id: string): RunHeadline | undefined {
    return this.#db.all<Raw<RunHeadline>>(`${selectHeadline} WHERE id = ?`, id).map(parsed)[0]
  }

  newestFirst(most = unlimited, { search = '', kind, statuses }: RunFilter = {}): RunHeadline[] {
    const words = search.split(/\s+/).filter(Boolean)
    const conditions = [
      'NOT is_trial',
      ...words.map(() => `instr(lower(${searchedText}), lower(?))`),
      ...(kind === undefined ? [] : ['kind = ?']),
      ...(statuses === undefined ? [] : [`status IN (${statuses.map(() => '?').join()})`]),
    ]
    const values = [...words, ...(kind === undefined ? [] : [kind]), ...(statuses ?? []), most]
    const sql = `${selectHeadline} WHERE ${conditions.join(' AND ')} ORDER BY seq DESC LIMIT ?`
    return this.#db.all<Raw<RunHeadline>>(sql, ...values).map(parsed)
  }

  /** Some providers use a call's id again in every reply, so the call's time is needed too. */
  startedBy(toolCall: string, notBefore: number): string | undefined {
    const sql = 'SELECT id FROM runs WHERE tool_call = ? AND created_at >= ? ORDER BY seq LIMIT 1'
    return this.#db.get<{ id: string }>(sql, toolCall, notBefore)?.id
  }

  trials(): RunRow[] {
    return this.#where('is_trial')
  }

  unfinished(): RunRow[] {
    return this.#where(isUnfinished)
  }

  withRequests(): RunRow[] {
    return this.#where('request IS NOT NULL')
  }

  finishedIn(commonDir: string, kind: string): RunRow[] {
    return this.#where(
      "common_dir = ? AND kind = ? AND status IN ('completed', 'cancelled', 'failed')",
      commonDir,
      kind,
    )
  }

  unfinishedIn(commonDir: string, kind: string): RunRow[] {
    // The unary plus makes SQLite use the index on status instead: a repository may have thousands of
    // finished runs.
    return this.#where(`${isUnfinished} AND +common_dir = ? AND kind = ?`, commonDir, kind)
  }

  /** The ids of the runs that are not wholly pruned, most recently updated first. */
  unpruned(): string[] {
    const sql = "SELECT id FROM runs WHERE pruned IS NOT 'wholly' ORDER BY updated_at DESC, seq DESC"
    return this.#db.all<{ id: string }>(sql).map(({ id }) => id)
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

  setWaits(id: string, waits: Wait[]): void {
    this.#db.run('UPDATE runs SET waits = ? WHERE id = ?', JSON.stringify(waits), id)
  }

  setCrashes(id: string, crashes: number): void {
    this.#db.run('UPDATE runs SET crashes = ? WHERE id = ? AND crashes != ?', crashes, id, crashes)
  }

  touch(id: string): void {
    this.#db.run('UPDATE runs SET updated_at = ? WHERE id = ?', Date.now(), id)
  }

  setPruned(id: string, pruned: RunRow['pruned']): void {
    this.#db.run('UPDATE runs SET pruned = ? WHERE id = ?', pruned, id)
  }

  /** Returns the request that stands, which may be an earlier one. */
  leaveRequest(id: string, command: Command): Command {
    return this.#db.transaction(() => {
      const earlier = this.headline(id)?.request
      if (earlier && !replacesRequest(command, earlier)) return earlier
      this.#db.run('UPDATE runs SET request = ? WHERE id = ?', JSON.stringify(command), id)
      return command
    })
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
    const sql = `SELECT ${columns}, spec FROM runs WHERE ${condition} ORDER BY seq DESC`
    return this.#db.all<Raw<RunRow>>(sql, ...values).map(parsed)
  }
}

function parsed<Row extends Raw<object>>(row: Row): Omit<Row, keyof Parsed> & Parsed {
  return {
    ...row,
    ending: JSON.parse(row.ending ?? 'null') as Ending | null,
    waits: JSON.parse(row.waits ?? '[]') as Wait[],
    request: JSON.parse(row.request ?? 'null') as Command | null,
  }
}
