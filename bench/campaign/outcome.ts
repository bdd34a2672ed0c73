// What a run came to, without the times, ids and spend that differ from one run to the next.
import { git } from '../../scripts/harness/repository.ts'
import type { RunSummary } from '../../src/actors/runs/catalog.ts'
import type { Store } from '../../src/actors/store/store.ts'
import type { ArenaDetails } from '../../src/actors/workflows/arena/scoreboard.ts'
import type { CompareDetails } from '../../src/actors/workflows/compare/details.ts'
import type { ResearchDetails } from '../../src/actors/workflows/research/details.ts'
import { english } from '../../src/machines/base/message.ts'
import type { Details } from '../../src/actors/workflows/table.ts'

export interface Outcome {
  /** The status, and the verdict. */
  ending: string
  /** One line for each attempt, contestant or pair of measurements that has ended. */
  results: string[]
}

/** Each scenario pairs a kind of run with the function that reads that kind's details. */
export type ReadOutcome = { read(run: RunSummary & Details): Outcome }['read']

/** How many agents, commands or model calls, by kind. */
export type Work = Record<string, number>

/** Commits are named by their trees, and only if a ref holds them: any other could be collected. */
function treesIn(repository: string): (name: string | null) => string | null {
  const refs = git(repository, 'for-each-ref', '--format=%(objectname) %(tree) %(refname:short)')
    .split('\n')
    .map((line) => line.split(' '))
  return (name) => name && (refs.find((ref) => ref[0] === name || ref[2] === name)?.[1] ?? 'unpinned')
}

export function matchOutcome(report: RunSummary & ArenaDetails): Outcome {
  const treeOf = treesIn(report.repository)
  return {
    ending: `${report.status}: ${report.reason} Winner ${report.winner}, base ${report.baseScore}.`,
    results: report.contestants
      .filter((contestant) => ['finished', 'failed'].includes(contestant.status))
      .map(({ id, status, score, commit }) => `${id} ${status} ${score} ${treeOf(commit)}`),
  }
}

export function researchOutcome(report: RunSummary & ResearchDetails): Outcome {
  const treeOf = treesIn(report.repository)
  const { status, verdict, reason, baseline, best, bestCommit, branch, comparison, holdoutPick } = report
  const figures = JSON.stringify([
    baseline,
    best,
    comparison?.estimate,
    ...(holdoutPick ? [holdoutPick] : []),
  ])
  return {
    ending: `${status}: ${reason} ${verdict} ${figures}, best ${treeOf(bestCommit)}, branch ${treeOf(branch)}.`,
    results: report.attempts.map(({ number, outcome, metric, commit, leftOut }) =>
      [number, outcome, metric, treeOf(commit), ...leftOut.map(english)].map(String).join(' '),
    ),
  }
}

export function compareOutcome({
  status,
  reason,
  verdict,
  comparison,
  sides,
}: RunSummary & CompareDetails): Outcome {
  return {
    ending: `${status}: ${reason} ${verdict} ${JSON.stringify(comparison)}`,
    results: sides.base.values.map(
      (value, index) => `${index + 1} ${value} ${sides.candidate.values[index]}`,
    ),
  }
}

/** The agents whose turn is on record. */
export function recordedAgents({ db }: Store, runId: string): string[] {
  return db
    .all<{ actor: string }>("SELECT actor FROM effects WHERE run_id = ? AND step LIKE 'edit%'", runId)
    .map(({ actor }) => actor)
}

/** A run's first measurement is the record of its baseline's gate. */
export function researchGates({ db, measurements }: Store, runId: string): number {
  const ofAttempts = db.all("SELECT 1 FROM effects WHERE run_id = ? AND step LIKE 'gate-%'", runId)
  return Math.min(1, measurements.count(runId)) + ofAttempts.length
}

export function compareGates({ db }: Store, runId: string): number {
  return db.all("SELECT 1 FROM effects WHERE run_id = ? AND step LIKE 'gate-%'", runId).length
}

export function recordedWork(store: Store, runId: string, gates = 0): Record<'agents' | 'commands', number> {
  const checks = store.db.all('SELECT 1 FROM check_results WHERE run_id = ?', runId)
  const measurements = store.db.all('SELECT 1 FROM measurements WHERE run_id = ?', runId)
  return {
    agents: recordedAgents(store, runId).length,
    commands: measurements.length + checks.length + gates,
  }
}

export function crossTestRuns(store: Store, runId: string): number {
  return store.db.all("SELECT 1 FROM effects WHERE run_id = ? AND actor = 'cross'", runId).length
}
