import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { AgentEnd } from '../../machines/agent-end.ts'
import {
  contestantChart,
  type CheckInput,
  type FinishInput,
  type Submission,
} from '../../machines/arena/contestant.ts'
import type { EffectInput } from '../../machines/effect-slot.ts'
import { present } from '../../machines/present.ts'
import { effect, recordedEffect } from '../supervisor/effect.ts'
import { quiesceChild } from '../supervisor/lifecycle-effects.ts'
import type { RunScope } from '../supervisor/run-scope.ts'
import type { Workbench } from '../work/workbench.ts'
import { linesBetween } from '../workspace/objects.ts'
import { withScratchFolder } from '../workspace/files.ts'
import { contestantBrief } from './brief.ts'
import { runChecks } from './checks.ts'
import { scoreboard } from './scoreboard.ts'
import { setAside } from './set-aside.ts'
import { baseName, type MatchSpec } from './spec.ts'
import { contestantLine } from './wording.ts'

const withdrawalPollMs = 250

export function provideContestant(
  run: RunScope,
  spec: MatchSpec,
  workbench: Workbench,
): typeof contestantChart {
  const { runId, store } = run
  const { base, baseTree } = spec.workspace

  /** Any process withdraws a contestant by recording its end. */
  async function awaitWithdrawal({ actor }: EffectInput, signal: AbortSignal): Promise<void> {
    while (store.contestants.end(runId, actor)?.status !== 'cancelled')
      await sleep(withdrawalPollMs, undefined, { signal })
  }

  function edit({ actor }: EffectInput, signal: AbortSignal): Promise<AgentEnd> {
    const { route } = present(spec.contestants.find(({ id }) => id === actor))
    const brief = contestantBrief(spec, store.contestants.checks(runId, baseName))
    run.log(`${actor} (${route.model}) is at work.`)
    return workbench.edit(
      { actor, slot: actor, commit: base, route, brief, ifInterrupted: 'continue' },
      signal,
    )
  }

  async function submit({ actor }: EffectInput, signal: AbortSignal): Promise<Submission> {
    const recorded = store.contestants.submission(runId, actor)
    if (recorded !== undefined) return { commit: recorded.commit }
    const whole = await workbench.capture(actor, base, { actor, signal })
    if ('problem' in whole) return whole

    const git = workbench.git.with({ signal })
    const kept = await withScratchFolder(run.folder.scratch, (folder) =>
      setAside(git, join(folder, 'index'), whole, spec.protection),
    )
    const commitOf = async (name: string, tree: string): Promise<string> =>
      tree === baseTree
        ? base
        : workbench.commit(name, tree, base, `The work of ${actor} in match ${runId}`, signal)
    const commit = await commitOf(actor, kept.tree)
    const wholeCommit = kept.tree === whole.tree ? commit : await commitOf(`${actor}-whole`, whole.tree)
    store.contestants.addSubmission(runId, actor, {
      commit,
      wholeCommit,
      setAside: kept.paths,
      leftOut: whole.leftOut,
      files: await linesBetween(git, base, commit),
    })
    return { commit }
  }

  async function check({ actor, commit }: CheckInput, signal: AbortSignal): Promise<void> {
    // An empty change gets the base's results, so that a flaky check cannot crown it.
    if (commit === base)
      for (const row of store.contestants.checks(runId, baseName))
        store.contestants.addCheck(runId, actor, row)
    await runChecks(run, spec, workbench.commands, { contestant: actor, commit }, { actor, signal })
  }

  function finish({ actor, work, submission }: FinishInput): void {
    const problem = 'problem' in submission ? submission.problem : work.problem
    store.db.transaction(() => {
      if (
        !store.contestants.addEnd(runId, actor, {
          status: problem === '' ? 'finished' : 'failed',
          problem,
          message: work.message,
        })
      )
        return
      run.log(
        contestantLine(present(scoreboard(store, runId, spec).contestants.find(({ id }) => id === actor))),
      )
    })
  }

  return contestantChart.provide({
    actors: {
      awaitWithdrawal: effect(run, awaitWithdrawal),
      edit: recordedEffect(run, edit, { step: 'edit' }),
      submit: effect(run, submit),
      check: effect(run, check),
      finish: effect(run, finish),
      quiesce: quiesceChild(run),
    },
  })
}
