// The repository's checks, as a match's final verification runs them.
import {
  couldWin,
  doubtsBase,
  passesAll,
  type FinalRuns,
  type Passes,
} from '../../../machines/arena/verdict.ts'
import { joined, msg, verbatim } from '../../../machines/base/message.ts'
import { inTurn } from '../../../machines/measuring/order.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { FreshCheckouts } from '../../work/verification/fresh-checkouts.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { runChecks } from './checks.ts'
import { Entries } from './entries.ts'
import { provisionalRound, type MatchSpec } from './spec.ts'

/** A contestant whose agent finished. */
export interface Finalist {
  id: string
  entry: string
  /** What is scored, and its tree. */
  commit: string
  tree: string
  /** The first finalist with this tree, which stands in for all that have it. Null if it is the base's. */
  standIn: string | null
}

/** Each result is recorded as it comes, so a repeat takes only those that are missing. */
export async function runFinalRounds(
  run: RunScope,
  spec: MatchSpec,
  checkouts: FreshCheckouts,
  finalists: Finalist[],
  hasOtherEvidence: boolean,
  use: Use,
): Promise<FinalRuns> {
  const entries = new Entries(run.store, run.runId, spec)
  const base = { entry: entries.base, commit: spec.workspace.base }
  const firstOfBase = Object.keys(spec.hiddenFiles).length > 0 ? entries.baseWithHidden : entries.base

  /** Later rounds are left out, so that a repeat makes the same choices. */
  function runsUpTo(lastRound: number): FinalRuns {
    const passesOf = (entry: string): Passes => {
      const rows = entries.checks(entry).filter(({ round }) => round > provisionalRound && round <= lastRound)
      return spec.checks.map((_, at) =>
        rows.filter(({ position }) => position === at).map(({ failure }) => failure === null),
      )
    }
    // An empty change gets the base's results, so that a flaky check cannot make it win.
    const entryOf = ({ standIn }: Finalist): string =>
      (finalists.find(({ id }) => id === standIn) ?? base).entry
    return {
      weights: spec.checks.map(({ weight }) => weight),
      basePassedEarlier: entries.checks(firstOfBase, provisionalRound).map(({ failure }) => failure === null),
      base: passesOf(base.entry),
      contestants: new Map(finalists.map((finalist) => [finalist.id, passesOf(entryOf(finalist))])),
    }
  }

  async function runRound(round: number, contenders: Finalist[]): Promise<void> {
    if (entries.checks(base.entry, round).length === 0)
      run.log(
        msg`Final round ${round}: ${joined([msg`the base`, ...contenders.map(({ id }) => verbatim(id))], ', ')}.`,
      )
    for (const { entry, commit } of inTurn(round, [base, ...contenders]))
      await runChecks(run, spec, checkouts, { entry, commit, round, hasHidden: true }, use)
  }

  let contenders = finalists.filter(({ id, standIn }) => standIn === id)
  let round = 0
  while (round < spec.finalRounds && contenders.length > 0) {
    await runRound(++round, contenders)
    const runs = runsUpTo(round)
    contenders = contenders.filter(
      ({ id }) => couldWin(runs, id) || (hasOtherEvidence && passesAll(runs, id)),
    )
  }
  // The base runs last too. A check that has begun to pass by itself, as when a service comes up, then shows it.
  if (contenders.some(({ id }) => couldWin(runsUpTo(round), id))) await runRound(++round, [])
  for (let extra = 0; extra < spec.finalRounds && doubtsBase(runsUpTo(round)); extra++)
    await runRound(++round, [])
  return runsUpTo(round)
}
