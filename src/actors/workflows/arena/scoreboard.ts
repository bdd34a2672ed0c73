// A match's records, put together for people and scripts.
import { byRank, decide, scoreOf, type Decision, type Entrant } from '../../../machines/arena/ranking.ts'
import { present } from '../../../machines/base/present.ts'
import { isFinal } from '../../../machines/lifecycle/ending.ts'
import type { FileStat } from '../../base/changes.ts'
import type { ContestantEnd } from '../../store/contestants.ts'
import type { Store } from '../../store/store.ts'
import { baseEntrant, type Match, type MatchSpec } from './spec.ts'

export interface CheckReport {
  command: string
  weight: number
  passed: boolean
  failure: string | null
  /** How the result differs from the base's. */
  change: 'fixed' | 'broke' | null
  output: string
  ms: number
}

export interface ContestantReport {
  id: string
  provider: string
  model: string
  effort: string | null
  status: ContestantEnd['status'] | 'waiting' | 'working'
  score: number | null
  checks: CheckReport[]
  files: FileStat[]
  linesChanged: number
  setAside: string[]
  leftOut: string[]
  commit: string | null
  requests: number
  tokens: number
  costUsd: number | null
  ms: number
  message: string
  problem: string | null
}

export interface ArenaDetails {
  kind: 'arena'
  baseScore: number | null
  baseChecks: CheckReport[]
  /** In order of rank. */
  contestants: ContestantReport[]
  winner: string | null
  /** Who won or why nobody did, as a sentence. */
  verdict: string | null
}

export function arenaDetails({ store, row: { id, status }, spec }: Match): ArenaDetails {
  const { baseScore, baseChecks, contestants, decision } = scoreboard(store, id, spec)
  const cutOff = (contestant: ContestantReport): ContestantReport =>
    isFinal(status) && ['waiting', 'working'].includes(contestant.status)
      ? { ...contestant, status: 'cancelled', problem: 'The match ended before it did.' }
      : contestant
  const { winner = null, explanation: verdict = null } = status === 'completed' ? (decision ?? {}) : {}
  return { kind: 'arena', baseScore, baseChecks, contestants: contestants.map(cutOff), winner, verdict }
}

export function scoreboard(
  store: Store,
  runId: string,
  spec: MatchSpec,
): Pick<ArenaDetails, 'baseScore' | 'baseChecks' | 'contestants'> & { decision: Decision | null } {
  const baseRows = store.contestants.checks(runId, baseEntrant)
  const checksOf = (contestant: string): CheckReport[] =>
    store.contestants.checks(runId, contestant).map(({ position, failure, output, ms }) => {
      const { command, weight } = present(spec.checks[position])
      const [passed, passedBefore] = [failure === null, baseRows[position]?.failure === null]
      return {
        command,
        weight,
        passed,
        failure,
        change: passed === passedBefore ? null : passed ? 'fixed' : 'broke',
        output,
        ms,
      }
    })
  const scoreIfWhole = (checks: CheckReport[]): number | null =>
    checks.length === spec.checks.length ? scoreOf(checks) : null

  const contestants = spec.contestants.map(
    ({ id, route: { provider, model, effort = null }, price }): ContestantReport => {
      const [end, submission, checks] = [
        store.contestants.end(runId, id),
        store.contestants.submission(runId, id),
        checksOf(id),
      ]
      const spent = store.agentSessions.spentByActor(runId, id)
      const files = submission?.files ?? []
      return {
        id,
        provider,
        model,
        effort,
        status: end?.status ?? (store.agentSessions.latest(runId, id) ? 'working' : 'waiting'),
        score: end === undefined || end.status === 'cancelled' ? null : scoreIfWhole(checks),
        checks,
        files,
        linesChanged: files.reduce((sum, { added, removed }) => sum + added + removed, 0),
        setAside: submission?.setAside ?? [],
        leftOut: submission?.leftOut ?? [],
        commit: submission?.commit ?? null,
        requests: spent.requests,
        tokens: spent.tokens,
        costUsd: price && spent.usd,
        ms: spent.ms,
        message: end?.message ?? '',
        problem: end?.problem || null,
      }
    },
  )

  const entrant = (contestant: ContestantReport): Entrant => ({
    ...contestant,
    finished: contestant.status === 'finished',
  })
  const baseChecks = checksOf(baseEntrant)
  const baseScore = scoreIfWhole(baseChecks)
  return {
    baseScore,
    baseChecks,
    contestants: contestants.toSorted((a, b) => byRank(entrant(a), entrant(b))),
    decision: baseScore === null ? null : decide(baseScore, contestants.map(entrant)),
  }
}
