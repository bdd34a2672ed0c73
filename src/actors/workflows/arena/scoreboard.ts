// A match's records, put together for people and scripts.
import { noCrossTests, tallyOf, type CrossTests, type TestSet } from '../../../machines/arena/cross-tests.ts'
import { noGrounds, type Grounds } from '../../../machines/arena/decision.ts'
import type { Opinion } from '../../../machines/arena/opinions.ts'
import { byRank, decideAsReleased, type Entrant } from '../../../machines/arena/ranking.ts'
import { isMixed, matchVerdictSchema, type MatchVerdict } from '../../../machines/arena/verdict.ts'
import { english, joined, msg, verbatim, type Message } from '../../../machines/base/message.ts'
import { isFinal } from '../../../machines/lifecycle/ending.ts'
import type { FileStat } from '../../base/changes.ts'
import type { CheckRow, ContestantEnd } from '../../store/contestants.ts'
import type { Store } from '../../store/store.ts'
import { denialHint } from '../../work/confined-command.ts'
import { testFiles } from '../../work/protection/judge-files.ts'
import { testsRun } from '../../work/test-reports/report.ts'
import { matching } from '../../workspace/paths.ts'
import { checkLog, testsIn } from './checks.ts'
import { Entries } from './entries.ts'
import { provisionalRound, type Match, type MatchSpec } from './spec.ts'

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
  /** How many tries it has submitted in this round, and which of them stands. */
  tries: number
  standingTry: number
  /** How many rivals' test sets it fails. Null unless it was cross-tested. */
  failedSets: number | null
  requests: number
  tokens: number
  costUsd: number | null
  ms: number
  message: string
  problem: Message | null
}

export interface ArenaDetails extends Grounds {
  kind: 'arena'
  baseScore: number | null
  baseChecks: CheckReport[]
  /** In order of rank. */
  contestants: ContestantReport[]
  winner: string | null
  /** Who won or why nobody did, as a sentence. */
  verdict: Message | null
  crossTests: CrossTests
  /** The judge's model. */
  judge: string | null
  opinions: Opinion[]
  hiddenFiles: string[]
  /** What each round after the first asked for. */
  extensions: { text: string; from: string | null }[]
  guidance: string[]
}

export const cutOffProblem = msg`The match ended before it did.`

const isTest = matching(testFiles)

export function entrantsOf(
  contestants: ContestantReport[],
  entries: Entries,
  { workspace }: MatchSpec,
  sets: TestSet[] = [],
): Entrant[] {
  return contestants.map(({ id, status, score, files, failedSets, commit }) => ({
    id,
    score,
    finished: status === 'finished',
    linesChanged: linesIn(files.filter(({ path }) => !isTest(path))),
    failsOwnTests: tallyOf(sets, id).failsOwn,
    isIdle:
      entries.isLeftBehind(id) ||
      (entries.scored(entries.standing(id))?.commit ?? commit ?? workspace.base) === workspace.base,
    failedSets: failedSets ?? undefined,
  }))
}

function linesIn(files: FileStat[]): number {
  return files.reduce((sum, { added, removed }) => sum + added + removed, 0)
}

/** A round that was cancelled or failed leaves the match as the round before it ended. */
export function decidedMatch(match: Match): Match & { verdict: MatchVerdict | undefined } {
  const { store, row, spec } = match
  const verdict = isFinal(row.status) ? store.verdicts.get(row.id, matchVerdictSchema) : undefined
  if (row.status === 'completed') return { ...match, verdict }
  if (verdict === undefined || verdict.round > spec.extensions.length) return { ...match, verdict: undefined }
  return { ...match, verdict, spec: { ...spec, extensions: spec.extensions.slice(0, verdict.round - 1) } }
}

export function arenaDetails(match: Match): ArenaDetails {
  const {
    store,
    row: { id, status },
    spec,
    verdict: stored,
  } = decidedMatch(match)
  const { baseScore, baseChecks, contestants } = scoreboard(store, id, spec, stored)
  const cutOff = (contestant: ContestantReport): ContestantReport =>
    isFinal(status) && ['waiting', 'working'].includes(contestant.status)
      ? { ...contestant, status: 'cancelled', problem: cutOffProblem }
      : contestant
  const decision =
    stored ??
    (status === 'completed' && baseScore !== null
      ? decideAsReleased(
          baseScore,
          contestants.map((one) => ({
            id: one.id,
            score: one.score,
            linesChanged: one.linesChanged,
            finished: one.status === 'finished',
          })),
        )
      : undefined)
  const { winner = null, explanation: verdict = null } = decision ?? {}
  const { basis, grounds, tied, changedExpectations } = stored ?? noGrounds
  return {
    kind: 'arena',
    baseScore,
    baseChecks,
    contestants: contestants.map(cutOff),
    winner,
    verdict,
    basis,
    grounds,
    tied,
    changedExpectations,
    crossTests: stored?.crossTests ?? noCrossTests,
    judge: spec.judge?.route.model ?? null,
    opinions: stored?.opinions ?? [],
    hiddenFiles: Object.keys(spec.hiddenFiles),
    extensions: spec.extensions.map(({ text, from }) => ({ text, from })),
    guidance: store.guidance.of(id),
  }
}

/** With no verdict, every result is the provisional one. */
export function scoreboard(
  store: Store,
  runId: string,
  spec: MatchSpec,
  verdict?: MatchVerdict,
): Pick<ArenaDetails, 'baseScore' | 'baseChecks' | 'contestants'> {
  const {
    scores = {},
    flaky = [],
    sameCodeAs = {},
    crossTests = noCrossTests,
    changedExpectations = [],
  } = verdict ?? {}
  const entries = new Entries(store, runId, spec)
  const hasFinalRuns = Object.keys(scores).length > 0

  const commitOf = (name: string): string | undefined =>
    (entries.scored(name) ?? entries.submission(name))?.commit

  function checksOf(entry: string, isVerified: boolean, base?: CheckReport[]): CheckReport[] {
    const rowsOf = (name: string): CheckRow[] =>
      entries.checks(name).filter(({ round }) => round > provisionalRound === isVerified)
    const own = rowsOf(entry)
    // An empty change has no final runs of its own.
    const rows = isVerified && own.length === 0 ? rowsOf(entries.base) : own
    const isOwnRun = own.length > 0 && commitOf(entry) !== spec.workspace.base
    return spec.checks.flatMap(({ command, weight }, at): CheckReport[] => {
      const runs = rows.filter(({ position }) => position === at)
      const shown = runs.find(({ failure }) => failure !== null) ?? runs[0]
      if (shown === undefined) return []
      const { failure, output, ms } = shown
      const [passed, tests] = [failure === null, testsIn(shown)]
      const finalRuns = isVerified ? runs.map((row) => row.failure === null) : []
      const flakyOn = flaky.includes(at) ? 'base' : isMixed(finalRuns) ? 'contestant' : null
      const isChanged =
        flakyOn !== 'base' && passed !== (base?.find((check) => check.command === command)?.passed ?? passed)
      const change = isChanged ? (passed ? 'fixed' : 'broke') : null
      return [
        {
          command,
          weight,
          passed,
          failure,
          change,
          output: withHint(output),
          log: checkLog({ entry: isOwnRun ? entry : entries.base, ...shown }),
          ms,
          tests: tests && testsRun(tests),
          finalRuns,
          flakyOn,
        },
      ]
    })
  }
  const baseChecks = checksOf(entries.base, hasFinalRuns)

  const contestants = spec.contestants.map(
    ({ id, route: { provider, model, effort = null }, price }): ContestantReport => {
      const [end, entry, tries, submission] = [
        entries.end(id),
        entries.standing(id),
        entries.tries(id),
        entries.result(id),
      ]
      const checks = checksOf(entries.standing(sameCodeAs[id] ?? id), id in scores, baseChecks)
      const spent = store.agentSessions.spentByActor(runId, id)
      const files = submission?.files ?? []
      return {
        id,
        provider,
        model,
        effort,
        status: end?.status ?? (entries.hasBegun(id) ? 'working' : 'waiting'),
        score:
          scores[id] ??
          (end === undefined || end.status === 'cancelled' ? null : entries.provisionalScore(entry)),
        isProvisional: !(id in scores),
        checks,
        files,
        linesChanged: linesIn(files),
        setAside: submission?.setAside ?? [],
        unscored: entries.scored(entry)?.unscored ?? [],
        leftOut: submission?.leftOut ?? [],
        commit: submission?.commit ?? null,
        tries: tries.length,
        standingTry: tries.indexOf(entry) + 1,
        failedSets: id in scores && crossTests.sets.length > 0 ? tallyOf(crossTests.sets, id).failed : null,
        requests: spent.requests,
        tokens: spent.tokens,
        costUsd: price && spent.usd,
        ms: spent.ms,
        message: end?.message ?? '',
        problem: end?.problem || null,
      }
    },
  )

  const ranked = entrantsOf(contestants, entries, spec, crossTests.sets).toSorted(byRank)
  const order = new Set([verdict?.winner, ...changedExpectations, ...ranked.map(({ id }) => id)])
  return {
    baseScore: verdict?.baseScore ?? entries.provisionalScore(entries.base),
    baseChecks,
    contestants: [...order].flatMap((first) => contestants.filter(({ id }) => id === first)),
  }
}

/** The hint is stored as the end of the output, where 0.1.0 put it. */
function withHint(output: string): Message {
  const hint = english(denialHint)
  return output.endsWith(hint)
    ? joined([verbatim(output.slice(0, -hint.length)), denialHint], '')
    : verbatim(output)
}
