// A match's final verification.
import { decide, noWinner } from '../../../machines/arena/ranking.ts'
import {
  couldWin,
  doubtsBase,
  judge,
  type FinalRuns,
  type MatchVerdict,
  type Passes,
} from '../../../machines/arena/verdict.ts'
import { joined, msg, verbatim } from '../../../machines/base/message.ts'
import { inTurn } from '../../../machines/measuring/order.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { FreshCheckouts } from '../../work/verification/fresh-checkouts.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { checksInRound, runChecks } from './checks.ts'
import { entrantOf, scoreboard } from './scoreboard.ts'
import { baseEntrant, provisionalRound, type MatchSpec } from './spec.ts'
import { submitWork } from './submission.ts'

/** Each result is recorded as it comes, so a repeat takes only those that are missing. */
export async function verifyMatch(
  run: RunScope,
  spec: MatchSpec,
  steps: RunSteps,
  use: Use,
): Promise<MatchVerdict> {
  const { runId, store } = run
  const { base } = spec.workspace
  const provisional = scoreboard(store, runId, spec)
  const entrants = provisional.contestants.map(entrantOf)
  const commits = new Map<string, string>()
  for (const { id } of entrants.filter(({ finished }) => finished)) {
    const submission = await submitWork(run, spec, steps, { ...use, actor: id })
    if ('commit' in submission) commits.set(id, submission.commit)
  }
  let contenders = [...commits.keys()].filter((id) => commits.get(id) !== base).sort()
  if (contenders.length === 0) {
    const { baseScore } = provisional
    const decision =
      baseScore === null ? noWinner(msg`the base was not checked in time`) : decide(baseScore, entrants)
    return { ...decision, baseScore, scores: {}, flaky: [] }
  }

  /** Later rounds are left out, so that a repeat makes the same choices. */
  function runsUpTo(lastRound: number): FinalRuns {
    const passesOf = (contestant: string): Passes => {
      const rows = store.contestants
        .checks(runId, contestant)
        .filter(({ round }) => round > provisionalRound && round <= lastRound)
      return spec.checks.map((_, at) =>
        rows.filter(({ position }) => position === at).map(({ failure }) => failure === null),
      )
    }
    return {
      weights: spec.checks.map(({ weight }) => weight),
      basePassedEarlier: checksInRound(store, runId, baseEntrant, provisionalRound).map(
        ({ failure }) => failure === null,
      ),
      base: passesOf(baseEntrant),
      // An empty change gets the base's results, so that a flaky check cannot make it win.
      contestants: new Map(
        [...commits].map(([id, commit]) => [id, passesOf(commit === base ? baseEntrant : id)]),
      ),
    }
  }

  const checkouts = new FreshCheckouts(run, steps, { commit: base })
  async function runRound(round: number, contestants: string[]): Promise<void> {
    if (checksInRound(store, runId, baseEntrant, round).length === 0)
      run.log(msg`Final round ${round}: ${joined([msg`the base`, ...contestants.map(verbatim)], ', ')}.`)
    for (const contestant of inTurn(round, [baseEntrant, ...contestants]))
      await runChecks(
        run,
        spec,
        checkouts,
        { contestant, commit: commits.get(contestant) ?? base, round },
        use,
      )
  }

  await checkouts.clear()
  let round = 0
  while (round < spec.finalRounds && contenders.length > 0) {
    await runRound(++round, contenders)
    const runs = runsUpTo(round)
    contenders = contenders.filter((id) => couldWin(runs, id))
  }
  // The base runs last too. A check that has begun to pass by itself, as when a service comes up, then shows it.
  if (contenders.length > 0) await runRound(++round, [])
  for (let extra = 0; extra < spec.finalRounds && doubtsBase(runsUpTo(round)); extra++)
    await runRound(++round, [])
  return judge(runsUpTo(round), entrants)
}
