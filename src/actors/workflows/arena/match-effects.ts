import { matchChart, type Lineup } from '../../../machines/arena/match.ts'
import { percent } from '../../../machines/arena/ranking.ts'
import { matchVerdictSchema } from '../../../machines/arena/verdict.ts'
import { english, joined, mapVerbatim, msg, noMessage } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import { agentEndSchema, type AgentEnd } from '../../../machines/lifecycle/agent-end.ts'
import type { EffectInput } from '../../../machines/lifecycle/effect-slot.ts'
import { completed, failed, type Ending } from '../../../machines/lifecycle/ending.ts'
import { endingAt, reachedCeiling } from '../../../machines/lifecycle/spend.ts'
import { timeUp } from '../../../machines/lifecycle/timed-run.ts'
import { reasonOf } from '../../base/errors.ts'
import { outageIn } from '../../base/outage.ts'
import { clipStart } from '../../base/text.ts'
import { effect } from '../../runtime/effect.ts'
import { awaitDeadline, quiesceRun } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { ContestantEnd } from '../../store/contestants.ts'
import { denialHint } from '../../work/confined-command.ts'
import { RunSteps, SetupError } from '../../work/run-steps.ts'
import { runChecks, UnrunnableCheck } from './checks.ts'
import { provideContestant } from './contestant-effects.ts'
import { cutOffProblem, scoreboard } from './scoreboard.ts'
import { baseEntrant, provisionalRound, type MatchSpec } from './spec.ts'
import { submitWork } from './submission.ts'
import { verifyMatch } from './verification.ts'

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
          { contestant: baseEntrant, commit: spec.workspace.base, round: provisionalRound },
          { actor, signal },
        )
      } catch (error) {
        if (error instanceof SetupError || error instanceof UnrunnableCheck) return { problem: error.reason }
        throw error
      }
      const { baseScore, baseChecks } = scoreboard(store, runId, spec)
      const failures = baseChecks
        .filter(({ passed }) => !passed)
        .map(({ command, failure }) => msg`\`${command}\` ${present(failure)}.`)
      const remark =
        failures.length > 0 ? joined(failures) : msg`Nobody can beat that, so there will be no winner.`
      run.log(msg`The base scores ${percent(present(baseScore))}. ${remark}`)
      const denied = baseChecks.find(({ output }) => english(output).endsWith(english(denialHint)))
      // It pauses once, since a message that reads like a denial may be the very bug.
      if (denied !== undefined)
        run.send({
          type: 'PAUSE',
          by: 'troupe',
          reason: msg`The check \`${denied.command}\` ${present(denied.failure)} on the base, and no model has been called yet.\n${mapVerbatim(denied.output, (text) => clipStart(text, 800 - english(denialHint).length))}`,
          remedy: msg`If the sandbox is the cause, cancel this match, and change the check or the config. If not, resume it.`,
        })
    }
    return {
      waiting: spec.contestants
        .map(({ id }) => id)
        .filter((id) => store.contestants.end(runId, id) === undefined),
    }
  }

  async function verify({ actor }: EffectInput, signal: AbortSignal): Promise<Ending> {
    await keepUnfinishedWork(signal)
    for (const { id } of spec.contestants) store.contestants.addEnd(runId, id, endOfCutOff(id))
    const verdict = await verifyMatch(run, spec, steps, { actor, signal })
    store.verdicts.save(runId, matchVerdictSchema, verdict)

    const works = spec.contestants.map(({ id }) => workOf(id))
    if (works.every((work) => work?.end === 'providerFailed'))
      return failed(
        msg`No contestant could work. ${present(works[0]).problem}`,
        msg`Fix the cause, then start a new match.`,
      )

    // A limit is given as the reason only if it cost a contestant its finish.
    const ends = spec.contestants.map(({ id }) => present(store.contestants.end(runId, id)))
    if (ends.some(({ problem }) => english(problem) === english(cutOffProblem)))
      return timeUp({ ceiling: spec.ceilings.run })
    const reached = reachedCeiling({ ...store.agentSessions.spentByRun(runId), ms: 0 }, spec.ceilings.run)
    const wasCut = reached !== undefined && ends.some(({ status }) => status === 'failed')
    return wasCut ? endingAt(reached) : completed(verdict.explanation)
  }

  function workOf(actor: string): AgentEnd | undefined {
    return store.effects.recall({ runId, actor, step: 'edit' }, agentEndSchema)?.result
  }

  /** An agent that finished in time has finished, even if its provisional checks had not. */
  function endOfCutOff(actor: string): ContestantEnd {
    const work = workOf(actor)
    return work?.problem === '' && store.contestants.submission(runId, actor) !== undefined
      ? { status: 'finished', problem: noMessage, message: work.message }
      : { status: 'cancelled', problem: cutOffProblem, message: '' }
  }

  /** A match that is cut short keeps what its contestants had written, unchecked. */
  async function keepUnfinishedWork(signal: AbortSignal): Promise<void> {
    for (const { id: actor } of spec.contestants) {
      if (store.agentSessions.latest(runId, actor) === undefined) continue
      await submitWork(run, spec, steps, { actor, signal }).catch((error: unknown) => {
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
      checkBase: effect(run, checkBase),
      contestant: provideContestant(run, spec, steps),
      verify: effect(run, verify),
      quiesce: quiesceRun(run, cleanUp),
    },
  })
}
