import { matchChart, type Lineup } from '../../../machines/arena/match.ts'
import { matchVerdictSchema } from '../../../machines/arena/verdict.ts'
import { english, msg, noMessage } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import type { EffectInput } from '../../../machines/lifecycle/effect-slot.ts'
import { completed, failed, type Ending } from '../../../machines/lifecycle/ending.ts'
import { endingAt, reachedCeiling } from '../../../machines/lifecycle/spend.ts'
import { timeUp } from '../../../machines/lifecycle/timed-run.ts'
import { reasonOf } from '../../base/errors.ts'
import { outageIn } from '../../base/outage.ts'
import { effect } from '../../runtime/effect.ts'
import { awaitDeadline, quiesceRun } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { ContestantEnd } from '../../store/contestants.ts'
import { RunSteps } from '../../work/run-steps.ts'
import { SetupError } from '../../work/setup-error.ts'
import { checkBase } from './base-checks.ts'
import { UnrunnableCheck } from './checks.ts'
import { provideContestant } from './contestant-effects.ts'
import { Entries } from './entries.ts'
import { wasWithdrawn } from './extension.ts'
import { withdrawn } from './results.ts'
import { cutOffProblem } from './scoreboard.ts'
import type { MatchSpec } from './spec.ts'
import { submitWork } from './submission.ts'
import { verifyMatch } from './verification.ts'

export function provideMatch(run: RunScope, spec: MatchSpec): typeof matchChart {
  const { runId, store } = run
  const steps = new RunSteps(run, spec)
  const entries = new Entries(store, runId, spec)

  async function lineUp({ actor }: EffectInput, signal: AbortSignal): Promise<Lineup> {
    try {
      await checkBase(run, spec, steps, { actor, signal })
    } catch (error) {
      if (error instanceof SetupError || error instanceof UnrunnableCheck) return { problem: error.reason }
      throw error
    }
    for (const { id } of spec.contestants) if (wasWithdrawn(entries, id)) entries.addEnd(id, withdrawn)
    return { waiting: spec.contestants.map(({ id }) => id).filter((id) => entries.end(id) === undefined) }
  }

  async function verify({ actor }: EffectInput, signal: AbortSignal): Promise<Ending> {
    await keepUnfinishedWork(signal)
    for (const { id } of spec.contestants) entries.addEnd(id, endOfCutOff(id))
    const verdict = await verifyMatch(run, spec, steps, { actor, signal })
    const works = spec.contestants
      .filter(({ id }) => !wasWithdrawn(entries, id))
      .map(({ id }) => entries.work(entries.of(id)))
    if (works.length > 0 && works.every((work) => work?.end === 'providerFailed'))
      return failed(
        msg`No contestant could work. ${present(works[0]).problem}`,
        msg`Fix the cause, then start a new match.`,
      )
    store.verdicts.save(runId, matchVerdictSchema, { ...verdict, round: entries.round })

    // A limit is given as the reason only if it cost a contestant its finish.
    const ends = spec.contestants.map(({ id }) => present(entries.end(id)))
    if (ends.some(({ problem }) => english(problem) === english(cutOffProblem)))
      return timeUp({ ceiling: spec.ceilings.run })
    const reached = reachedCeiling({ ...store.agentSessions.spentByRun(runId), ms: 0 }, spec.ceilings.run)
    const wasCut = reached !== undefined && ends.some(({ status }) => status === 'failed')
    return wasCut ? endingAt(reached) : completed(verdict.explanation)
  }

  /** An agent that finished in time has finished, even if its provisional checks had not. */
  function endOfCutOff(actor: string): ContestantEnd {
    const entry = entries.standing(actor)
    const work = entries.work(entry)
    return work?.problem === '' && entries.submission(entry) !== undefined
      ? { status: 'finished', problem: noMessage, message: work.message }
      : { status: 'cancelled', problem: cutOffProblem, message: '' }
  }

  /** A match that is cut short keeps what its contestants had written, unchecked. */
  async function keepUnfinishedWork(signal: AbortSignal): Promise<void> {
    for (const { id: actor } of spec.contestants) {
      if (!entries.hasBegun(actor)) continue
      await submitWork(run, spec, steps, entries.of(actor), { actor, signal }).catch((error: unknown) => {
        signal.throwIfAborted()
        if (outageIn(error) !== undefined) throw error
        run.log(msg`The unfinished work of ${actor} could not be kept. ${reasonOf(error)}`)
      })
    }
  }

  async function cleanUp(): Promise<void> {
    await keepUnfinishedWork(new AbortController().signal)
    await steps.worktrees.removeAll()
  }

  return matchChart.provide({
    actors: {
      recover: effect(run, (_, signal) => steps.recover(signal)),
      awaitDeadline: awaitDeadline(run),
      checkBase: effect(run, lineUp),
      contestant: provideContestant(run, spec, steps),
      verify: effect(run, verify),
      quiesce: quiesceRun(run, steps.commands, cleanUp),
    },
  })
}
