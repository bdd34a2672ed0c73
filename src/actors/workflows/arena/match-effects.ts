import { matchChart, type Lineup } from '../../../machines/arena/match.ts'
import { percent } from '../../../machines/arena/ranking.ts'
import { present } from '../../../machines/base/present.ts'
import type { EffectInput } from '../../../machines/lifecycle/effect-slot.ts'
import { completed, type Ending } from '../../../machines/lifecycle/ending.ts'
import { endingAt, reachedCeiling } from '../../../machines/lifecycle/spend.ts'
import { reasonOf } from '../../base/errors.ts'
import { effect } from '../../runtime/effect.ts'
import { awaitDeadline, quiesceRun } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import { RunSteps, SetupError } from '../../work/run-steps.ts'
import { runChecks, UnrunnableCheck } from './checks.ts'
import { provideContestant } from './contestant-effects.ts'
import { scoreboard } from './scoreboard.ts'
import { baseEntrant, type MatchSpec } from './spec.ts'
import { submitWork } from './submission.ts'

export function provideMatch(run: RunScope, spec: MatchSpec): typeof matchChart {
  const { runId, store } = run
  const steps = new RunSteps(run, spec)

  async function checkBase({ actor }: EffectInput, signal: AbortSignal): Promise<Lineup> {
    if (scoreboard(store, runId, spec).baseScore === null) {
      try {
        await runChecks(
          run,
          spec,
          steps.commands,
          { contestant: baseEntrant, commit: spec.workspace.base },
          { actor, signal },
        )
      } catch (error) {
        if (error instanceof SetupError || error instanceof UnrunnableCheck) return { problem: error.reason }
        throw error
      }
      const { baseScore, baseChecks } = scoreboard(store, runId, spec)
      const failures = baseChecks
        .filter(({ passed }) => !passed)
        .map(({ command, failure }) => `\`${command}\` ${failure}.`)
      const remark =
        failures.length > 0 ? failures.join(' ') : 'Nobody can beat that, so there will be no winner.'
      run.log(`The base scores ${percent(present(baseScore))}. ${remark}`)
    }
    return {
      waiting: spec.contestants
        .map(({ id }) => id)
        .filter((id) => store.contestants.end(runId, id) === undefined),
    }
  }

  /**
   * The match is reported as ended by a spending limit only if the limit was reached and a contestant failed.
   */
  function rank(): Ending {
    const { decision, contestants } = scoreboard(store, runId, spec)
    const reached = reachedCeiling({ ...store.agentSessions.spentByRun(runId), ms: 0 }, spec.ceilings.run)
    const wasCut = reached !== undefined && contestants.some(({ status }) => status === 'failed')
    return wasCut ? endingAt(reached) : completed(present(decision).explanation)
  }

  /** A match that is cut short keeps what its contestants had written, unchecked. */
  async function cleanUp(): Promise<void> {
    const { signal } = new AbortController()
    for (const { id: actor } of spec.contestants) {
      if (store.agentSessions.latest(runId, actor) === undefined) continue
      await submitWork(run, spec, steps, { actor, signal }).catch((error: unknown) =>
        run.log(`The unfinished work of ${actor} could not be kept. ${reasonOf(error)}`),
      )
    }
    await steps.worktrees.removeAll()
  }

  return matchChart.provide({
    actors: {
      recover: effect(run, (_, signal) => steps.recover(signal)),
      awaitDeadline: awaitDeadline(run),
      checkBase: effect(run, checkBase),
      contestant: provideContestant(run, spec, steps),
      rank: effect(run, rank),
      quiesce: quiesceRun(run, cleanUp),
    },
  })
}
