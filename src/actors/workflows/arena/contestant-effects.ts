import { setTimeout as sleep } from 'node:timers/promises'
import { contestantChart, type CheckInput, type FinishInput } from '../../../machines/arena/contestant.ts'
import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import { agentEndSchema, type AgentEnd } from '../../../machines/lifecycle/agent-end.ts'
import type { EffectInput } from '../../../machines/lifecycle/effect-slot.ts'
import { reasonOf, TroupeError } from '../../base/errors.ts'
import { outageIn } from '../../base/outage.ts'
import { effect, recordedEffect } from '../../runtime/effect.ts'
import { quiesceChild } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import { AgentError } from '../../work/agent-edit.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { contestantBrief } from './brief.ts'
import { checksInRound, runChecks } from './checks.ts'
import { scoreboard } from './scoreboard.ts'
import { baseEntrant, provisionalRound, type MatchSpec } from './spec.ts'
import { submitWork } from './submission.ts'
import { contestantLine } from './wording.ts'

const withdrawalPollMs = 250

export function provideContestant(run: RunScope, spec: MatchSpec, steps: RunSteps): typeof contestantChart {
  const { runId, store } = run
  const { base } = spec.workspace

  /** Any process withdraws a contestant by recording its end. */
  async function awaitWithdrawal({ actor }: EffectInput, signal: AbortSignal): Promise<void> {
    while (store.contestants.end(runId, actor)?.status !== 'cancelled')
      await sleep(withdrawalPollMs, undefined, { signal })
  }

  function edit({ actor }: EffectInput, signal: AbortSignal): Promise<AgentEnd> {
    const { route, price } = present(spec.contestants.find(({ id }) => id === actor))
    const brief = contestantBrief(spec, checksInRound(store, runId, baseEntrant, provisionalRound))
    // A contestant that was withdrawn while it waited is about to be stopped.
    if (store.contestants.end(runId, actor) === undefined) run.log(msg`${actor} (${route.model}) is at work.`)
    return steps
      .edit({ actor, slot: actor, commit: base, route, price, brief, session: 'continue' }, signal)
      .catch((error: unknown): AgentEnd => {
        signal.throwIfAborted()
        if (outageIn(error) !== undefined) throw error
        if (error instanceof AgentError)
          return { end: 'providerFailed', message: '', problem: msg`dsh could not run it. ${error.reason}` }
        // Its worktree could not be made, which is no fault of the model's.
        throw new TroupeError(
          msg`${actor} (${route.model}) could not be run. ${reasonOf(error)}`,
          msg`Fix the cause and resume the match. To go on without it, first run \`troupe cancel ${runId} ${actor}\`.`,
        )
      })
  }

  async function check({ actor, commit }: CheckInput, signal: AbortSignal): Promise<void> {
    // An empty change gets the base's results, so that a flaky check cannot make it win.
    if (commit === base)
      for (const row of checksInRound(store, runId, baseEntrant, provisionalRound))
        store.contestants.addCheck(runId, actor, row)
    await runChecks(
      run,
      spec,
      steps.commands,
      { contestant: actor, commit, round: provisionalRound },
      { actor, signal },
    )
  }

  function finish({ actor, work, submission }: FinishInput): void {
    const problem = 'problem' in submission ? submission.problem : work.problem
    const status = problem === '' ? 'finished' : 'failed'
    store.db.transaction(() => {
      if (
        !store.contestants.addEnd(runId, actor, {
          status,
          problem,
          message: work.message,
        })
      )
        return
      run.log(
        contestantLine(
          present(scoreboard(store, runId, spec).contestants.find(({ id }) => id === actor)),
          status,
        ),
      )
    })
  }

  return contestantChart.provide({
    actors: {
      awaitWithdrawal: effect(run, awaitWithdrawal),
      edit: recordedEffect(run, { step: 'edit', schema: agentEndSchema }, edit),
      submit: effect(run, ({ actor }: EffectInput, signal) =>
        submitWork(run, spec, steps, { actor, signal }),
      ),
      check: effect(run, check),
      finish: effect(run, finish),
      quiesce: quiesceChild(run),
    },
  })
}
