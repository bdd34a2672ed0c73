// A match's records, put together for people and scripts.
import { byRank, decideAsReleased, scoreOf, type Entrant } from '../../../machines/arena/ranking.ts'
import { isMixed, matchVerdictSchema, type MatchVerdict } from '../../../machines/arena/verdict.ts'
import { english, joined, msg, verbatim, type Message } from '../../../machines/base/message.ts'
import { isFinal } from '../../../machines/lifecycle/ending.ts'
import type { FileStat } from '../../base/changes.ts'
import type { CheckRow, ContestantEnd } from '../../store/contestants.ts'
import type { Store } from '../../store/store.ts'
import { denialHint } from '../../work/confined-command.ts'
import { testsRun } from '../../work/test-reports/report.ts'
import { checkLog, testsIn } from './checks.ts'
import { baseEntrant, provisionalRound, type Match, type MatchSpec } from './spec.ts'
import { recordedScored } from './submission.ts'

export interface CheckReport {
  command: string
  weight: number
  passed: boolean
  failure: Message | null
  /** How the result differs from the base's. */
  change: 'fixed' | 'broke' | null
  /** With final runs, these and `failure` are of the first that failed, or else of the first. */
  output: Message
  /** The name of its whole log, in the run's folder of logs. */
  log: string
  ms: number
  /** How many tests its runner reported. Null if Troupe found no report. */
  tests: number | null
  /** Whether it passed in each final run. Empty while the result is provisional. */
  finalRuns: boolean[]
  /** A check that is flaky on the base decides nothing. One that is flaky only on the contestant has failed. */
  flakyOn: 'base' | 'contestant' | null
}

export interface ContestantReport {
  id: string
  provider: string
  model: string
  effort: string | null
  status: ContestantEnd['status'] | 'waiting' | 'working'
  score: number | null
  /** Its score is not from a final verification. */
  isProvisional: boolean
  checks: CheckReport[]
  files: FileStat[]
  linesChanged: number
  setAside: string[]
  /** New test files. They are applied with its work, but the checks ran without them. */
  unscored: string[]
  leftOut: Message[]
  commit: string | null
  requests: number
  tokens: number
  costUsd: number | null
  ms: number
  message: string
  problem: Message | null
}

export interface ArenaDetails {
  kind: 'arena'
  baseScore: number | null
  baseChecks: CheckReport[]
  /** In order of rank. */
  contestants: ContestantReport[]
  winner: string | null
  /** Who won or why nobody did, as a sentence. */
  verdict: Message | null
}

export const cutOffProblem = msg`The match ended before it did.`

export function entrantOf(contestant: ContestantReport): Entrant {
  return { ...contestant, finished: contestant.status === 'finished' }
}

export function arenaDetails({ store, row: { id, status }, spec }: Match): ArenaDetails {
  const stored = status === 'completed' ? store.verdicts.get(id, matchVerdictSchema) : undefined
  const { baseScore, baseChecks, contestants } = scoreboard(store, id, spec, stored)
  const cutOff = (contestant: ContestantReport): ContestantReport =>
    isFinal(status) && ['waiting', 'working'].includes(contestant.status)
      ? { ...contestant, status: 'cancelled', problem: cutOffProblem }
      : contestant
  const decision =
    stored ??
    (status === 'completed' && baseScore !== null
      ? decideAsReleased(baseScore, contestants.map(entrantOf))
      : undefined)
  const { winner = null, explanation: verdict = null } = decision ?? {}
  return { kind: 'arena', baseScore, baseChecks, contestants: contestants.map(cutOff), winner, verdict }
}

/** With no verdict, every result is the provisional one. */
export function scoreboard(
  store: Store,
  runId: string,
  spec: MatchSpec,
  verdict?: MatchVerdict,
): Pick<ArenaDetails, 'baseScore' | 'baseChecks' | 'contestants'> {
  const { scores = {}, flaky = [] } = verdict ?? {}
  const hasFinalRuns = Object.keys(scores).length > 0

  const commitOf = (name: string): string | undefined =>
    (recordedScored(store, runId, name) ?? store.contestants.submission(runId, name))?.commit

  function checksOf(contestant: string, isVerified: boolean, base?: CheckReport[]): CheckReport[] {
    const rowsOf = (name: string): CheckRow[] =>
      store.contestants.checks(runId, name).filter(({ round }) => round > provisionalRound === isVerified)
    const own = rowsOf(contestant)
    // An empty change has no final runs of its own.
    const rows = isVerified && own.length === 0 ? rowsOf(baseEntrant) : own
    const isOwnRun = own.length > 0 && commitOf(contestant) !== spec.workspace.base
    return spec.checks.flatMap(({ command, weight }, at): CheckReport[] => {
      const runs = rows.filter(({ position }) => position === at)
      const shown = runs.find(({ failure }) => failure !== null) ?? runs[0]
      if (shown === undefined) return []
      const { failure, output, ms } = shown
      const [passed, tests] = [failure === null, testsIn(shown)]
      const finalRuns = isVerified ? runs.map((row) => row.failure === null) : []
      const flakyOn = flaky.includes(at) ? 'base' : isMixed(finalRuns) ? 'contestant' : null
      const isChanged = flakyOn !== 'base' && passed !== (base?.[at]?.passed ?? passed)
      const change = isChanged ? (passed ? 'fixed' : 'broke') : null
      return [
        {
          command,
          weight,
          passed,
          failure,
          change,
          output: withHint(output),
          log: checkLog({ contestant: isOwnRun ? contestant : baseEntrant, ...shown }),
          ms,
          tests: tests && testsRun(tests),
          finalRuns,
          flakyOn,
        },
      ]
    })
  }
  const baseChecks = checksOf(baseEntrant, hasFinalRuns)
  const scoreIfWhole = (checks: CheckReport[]): number | null =>
    checks.length === spec.checks.length ? scoreOf(checks) : null

  const contestants = spec.contestants.map(
    ({ id, route: { provider, model, effort = null }, price }): ContestantReport => {
      const [end, submission, checks] = [
        store.contestants.end(runId, id),
        store.contestants.submission(runId, id),
        checksOf(id, id in scores, baseChecks),
      ]
      const spent = store.agentSessions.spentByActor(runId, id)
      const files = submission?.files ?? []
      return {
        id,
        provider,
        model,
        effort,
        status: end?.status ?? (store.agentSessions.latest(runId, id) ? 'working' : 'waiting'),
        score: scores[id] ?? (end === undefined || end.status === 'cancelled' ? null : scoreIfWhole(checks)),
        isProvisional: !(id in scores),
        checks,
        files,
        linesChanged: files.reduce((sum, { added, removed }) => sum + added + removed, 0),
        setAside: submission?.setAside ?? [],
        unscored: recordedScored(store, runId, id)?.unscored ?? [],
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

  const isWinner = ({ id }: ContestantReport): number => Number(id === verdict?.winner)
  return {
    baseScore: verdict?.baseScore ?? scoreIfWhole(baseChecks),
    baseChecks,
    contestants: contestants.toSorted(
      (a, b) => isWinner(b) - isWinner(a) || byRank(entrantOf(a), entrantOf(b)),
    ),
  }
}

/** The hint is stored as the end of the output, where 0.1.0 put it. */
function withHint(output: string): Message {
  const hint = english(denialHint)
  return output.endsWith(hint)
    ? joined([verbatim(output.slice(0, -hint.length)), denialHint], '')
    : verbatim(output)
}
