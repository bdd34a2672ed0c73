import { setTimeout as sleep } from 'node:timers/promises'
import {
  contestantChart,
  type CheckInput,
  type FinishInput,
  type TryInput,
} from '../../../machines/arena/contestant.ts'
import { msg, type Message } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import { agentEndSchema, type AgentEnd } from '../../../machines/lifecycle/agent-end.ts'
import type { EffectInput } from '../../../machines/lifecycle/effect-slot.ts'
import { reasonOf, TroupeError } from '../../base/errors.ts'
import { outageIn } from '../../base/outage.ts'
import { effect, recordedEffect } from '../../runtime/effect.ts'
import { quiesceChild } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import { AgentError } from '../../work/agent-edit.ts'
import { declaresDependencies } from '../../work/protection/package-files.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { FreshCheckouts } from '../../work/verification/fresh-checkouts.ts'
import { guidanceLine } from '../guidance.ts'
import { assignmentOf } from './assignment.ts'
import { runChecks } from './checks.ts'
import { Entries } from './entries.ts'
import { scoreboard } from './scoreboard.ts'
import { provisionalRound, type MatchSpec } from './spec.ts'
import { submitWork } from './submission.ts'
import { contestantLine } from './wording.ts'

const withdrawalPollMs = 250

export function provideContestant(run: RunScope, spec: MatchSpec, steps: RunSteps): typeof contestantChart {
  const { runId, store } = run
  const { base, setup } = spec.workspace
  const entries = new Entries(store, runId, spec)

  /** Any process withdraws a contestant by recording its end. */
  async function awaitWithdrawal({ actor }: EffectInput, signal: AbortSignal): Promise<void> {
    while (entries.end(actor)?.status !== 'cancelled') await sleep(withdrawalPollMs, undefined, { signal })
  }

  async function edit({ actor, tryNumber }: TryInput, signal: AbortSignal): Promise<AgentEnd> {
    const { route, price } = present(spec.contestants.find(({ id }) => id === actor))
    const assignment = await assignmentOf(spec, entries, steps.git.with({ signal }), actor, tryNumber)
    // A contestant that was withdrawn while it waited is about to be stopped.
    if (entries.end(actor) === undefined)
      run.log(
        tryNumber === 1
          ? msg`${actor} (${route.model}) is at work.`
          : msg`${actor} (${route.model}) failed a check, and has another try.`,
      )

    const onRequest = (): void => entries.markBegun(actor, tryNumber)
    let told = spec.extensions.at(-1)?.guidance ?? 0
    function reminder(): string | undefined {
      const news = store.guidance.of(runId).slice(told)
      told += news.length
      return news.map(guidanceLine).join('\n') || undefined
    }
    return steps
      .edit({ ...assignment, actor, slot: actor, route, price, reminder, onRequest }, signal)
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

  async function check({ actor, tryNumber, commit }: CheckInput, signal: AbortSignal): Promise<boolean> {
    const entry = entries.of(actor, tryNumber)
    // An empty change gets the base's results, so that a flaky check cannot make it win.
    if (commit === base)
      for (const row of entries.checks(entries.base, provisionalRound))
        store.contestants.addCheck(runId, entry, row)

    const needsSetup =
      setup !== null && entries.submission(entry)?.files.some(({ path }) => declaresDependencies(path))
    const own = needsSetup
      ? new FreshCheckouts(run, steps, { commit: base }, [], `${actor}-setup-`)
      : undefined
    await runChecks(
      run,
      spec,
      own ?? steps.commands,
      { entry, commit, round: provisionalRound },
      { actor, signal },
    )
    await own?.remove(commit)

    const hasFailed = entries.checks(entry, provisionalRound).some(({ failure }) => failure !== null)
    return hasFailed && tryNumber <= spec.maxRetries && entries.work(entry)?.problem === ''
  }

  function finish({ actor, work: last, submission }: FinishInput): Message {
    const standing = entries.standing(actor)
    const work = entries.work(standing) ?? last
    const problem =
      'problem' in submission && entries.submission(standing) === undefined
        ? submission.problem
        : work.problem
    const status = problem === '' ? 'finished' : 'failed'
    store.db.transaction(() => {
      if (!entries.addEnd(actor, { status, problem, message: work.message })) return
      const report = scoreboard(store, runId, spec).contestants.find(({ id }) => id === actor)
      run.log(contestantLine(present(report), status))
    })
    return problem
  }

  const entryOf = ({ actor, tryNumber }: TryInput): string => entries.of(actor, tryNumber)

  return contestantChart.provide({
    actors: {
      awaitWithdrawal: effect(run, awaitWithdrawal),
      edit: recordedEffect(run, { step: 'edit', actor: entryOf, schema: agentEndSchema }, edit),
      submit: effect(run, (input: TryInput, signal) =>
        submitWork(run, spec, steps, entryOf(input), { actor: input.actor, signal }),
      ),
      check: effect(run, check),
      finish: effect(run, finish),
      quiesce: quiesceChild(run, steps.commands),
    },
  })
}
