// A match's final verification: the checks, then the cross-tests, then a judge's opinion on a tie.
import { noCrossTests } from '../../../machines/arena/cross-tests.ts'
import { leadersOf, noGrounds } from '../../../machines/arena/decision.ts'
import { decide, noWinner, type Decision, type Entrant } from '../../../machines/arena/ranking.ts'
import { contestAfter, judge, type MatchVerdict } from '../../../machines/arena/verdict.ts'
import { msg } from '../../../machines/base/message.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { FreshCheckouts } from '../../work/verification/fresh-checkouts.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { crossTest } from './cross-testing/matrix.ts'
import { ownTestsOf } from './cross-testing/own-tests.ts'
import { Entries } from './entries.ts'
import { runFinalRounds, type Finalist } from './final-rounds.ts'
import { withHiddenTests } from './hidden-tests.ts'
import { askJudge } from './judge.ts'
import { entrantsOf, scoreboard } from './scoreboard.ts'
import type { MatchSpec } from './spec.ts'
import { submitWork } from './submission.ts'

export async function verifyMatch(
  run: RunScope,
  spec: MatchSpec,
  steps: RunSteps,
  use: Use,
): Promise<MatchVerdict> {
  const { runId, store } = run
  const entries = new Entries(store, runId, spec)
  const git = steps.git.with({ signal: use.signal })
  const finalists = await finalistsOf(run, spec, steps, use)
  const { baseScore, contestants } = scoreboard(store, runId, spec)
  const entrants = entrantsOf(contestants, entries, spec)
  const changed = finalists.filter(({ standIn }) => standIn !== null)
  if (changed.length === 0) {
    const noEvidence = {
      scores: {},
      flaky: [],
      sameCodeAs: {},
      round: 1,
      crossTests: noCrossTests,
      opinions: [],
    }
    return { ...withoutFinalRuns(spec, baseScore, entrants), ...noGrounds, ...noEvidence, baseScore }
  }

  const checkouts = new FreshCheckouts(run, steps, { commit: spec.workspace.base })
  await checkouts.clear()
  // Tests from before this round's text may expect what it has changed.
  const ownTests = await ownTestsOf(
    git,
    spec,
    entries,
    changed.filter(({ id }) => !entries.isLeftBehind(id)),
  )
  const hasOtherEvidence = ownTests.length > 0 || spec.judge !== null
  const withHidden = await withHiddenTests(spec, checkouts, use.signal)
  const runs = await runFinalRounds(run, spec, withHidden, finalists, hasOtherEvidence, use)
  const crossTests = await crossTest(
    { run, spec, git, checkouts, use },
    { finalists, ownTests, runs, entrants },
  )

  const leaders = leadersOf(contestAfter(runs, entrants, crossTests))
  const tied = leaders.flatMap(({ id }) => finalists.filter((finalist) => finalist.id === id))
  const opinions = await askJudge(run, spec, git, tied, use.signal)
  const sameCodeAs = Object.fromEntries(
    finalists.flatMap(({ id, standIn }) => (standIn === null || standIn === id ? [] : [[id, standIn]])),
  )
  return { ...judge(runs, entrants, crossTests, opinions), sameCodeAs }
}

async function finalistsOf(run: RunScope, spec: MatchSpec, steps: RunSteps, use: Use): Promise<Finalist[]> {
  const entries = new Entries(run.store, run.runId, spec)
  const finalists: Finalist[] = []
  for (const { id } of spec.contestants.filter((one) => entries.end(one.id)?.status === 'finished')) {
    const entry = entries.standing(id)
    const submission = await submitWork(run, spec, steps, entry, { ...use, actor: id })
    if ('problem' in submission) continue
    const { commit } = submission
    const tree = await steps.git.with({ signal: use.signal }).text(['rev-parse', `${commit}^{tree}`])
    const standIn =
      commit === spec.workspace.base ? null : (finalists.find((one) => one.tree === tree)?.id ?? id)
    finalists.push({ id, entry, commit, tree, standIn })
  }
  return finalists
}

function withoutFinalRuns(
  { hiddenFiles }: MatchSpec,
  baseScore: number | null,
  entrants: Entrant[],
): Decision {
  if (Object.keys(hiddenFiles).length > 0) return noWinner(msg`no agent finished with a change to the code`)
  return baseScore === null ? noWinner(msg`the base was not checked in time`) : decide(baseScore, entrants)
}
