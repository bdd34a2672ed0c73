import type { EffectInput } from '../../machines/effect-slot.ts'
import { present } from '../../machines/present.ts'
import type { Reading } from '../../machines/research/metric.ts'
import { researchChart } from '../../machines/research/run.ts'
import type { Standing } from '../../machines/research/stopping.ts'
import { reasonOf } from '../errors.ts'
import type { Published } from '../store/research-runs.ts'
import { effect, recordedEffect } from '../supervisor/effect.ts'
import { awaitDeadline, quiesceRun } from '../supervisor/lifecycle-effects.ts'
import type { RunScope } from '../supervisor/run-scope.ts'
import { SetupError, Workbench } from '../work/workbench.ts'
import { publishBranch } from '../workspace/branch.ts'
import type { Fingerprint } from '../workspace/fingerprint.ts'
import { provideAttempt } from './attempt-effects.ts'
import { Evaluator, type EvaluatorConfig } from './evaluator.ts'
import type { ResearchSpec } from './spec.ts'
import { commitMessage } from './wording.ts'

type Baseline = Reading & { inputs?: Fingerprint | null }

export function provideResearch(
  run: RunScope,
  spec: ResearchSpec,
  config: EvaluatorConfig,
): typeof researchChart {
  const { runId, store } = run
  const { workspace } = spec
  const workbench = new Workbench(run, spec)
  const evaluator = new Evaluator(spec, config, workbench.commands)

  async function recover(_: EffectInput, signal: AbortSignal): Promise<{ deadline: number }> {
    const recovered = await workbench.recover(signal)
    await evaluator.requireUnchanged(signal)
    return recovered
  }

  async function measureBaseline({ actor }: EffectInput, signal: AbortSignal): Promise<Baseline> {
    try {
      const { reading, inputs } = await evaluator.measure(workspace.base, { actor, signal })
      return 'metric' in reading
        ? { ...reading, inputs }
        : { problem: `${reading.problem}\nThe command: ${evaluator.commandLine}` }
    } catch (error) {
      if (error instanceof SetupError) return { problem: error.reason }
      throw error
    }
  }

  function recordBaseline(baseline: Baseline): void {
    if (!('metric' in baseline)) return
    store.attempts.add(runId, {
      number: 0,
      outcome: 'kept',
      metric: baseline.metric,
      reason: 'It is the baseline.',
      hypothesis: '',
      parent: null,
      commit: workspace.base,
      tree: workspace.baseTree,
      providerFailed: false,
    })
    store.researchRuns.add(runId, JSON.stringify(baseline.inputs))
    run.log(`Baseline: ${spec.evaluator.metricName} is ${baseline.metric}.`)
  }

  function takeStock(): Standing {
    const { requests, tokens } = store.agentSessions.spentByRun(runId)
    return {
      attempts: store.attempts.count(runId),
      best: present(store.attempts.best(runId)),
      used: { requests, tokens, ms: Math.round(run.activeMs()) },
      outage: store.attempts.outage(runId),
    }
  }

  async function publish(): Promise<void> {
    const kept = store.attempts.of(runId).filter(({ outcome }) => outcome === 'kept')
    if (kept.length === 0) return
    const steps = kept.map(({ parent, commit, hypothesis, number, finishedAt }) => ({
      parent: present(parent),
      commit: present(commit),
      message: commitMessage(hypothesis, number),
      at: finishedAt,
    }))
    // The result is safe under refs/troupe/, so a branch that cannot be made must not hold the run.
    const published = await publishBranch(workbench.git, workspace, spec.branch, steps).catch(
      (error: unknown): Published => ({
        branch: null,
        commit: null,
        note: `There is no branch: ${reasonOf(error)}`,
      }),
    )
    store.researchRuns.setPublished(runId, published)
  }

  return researchChart.provide({
    actors: {
      recover: effect(run, recover),
      awaitDeadline: awaitDeadline(run),
      measureBaseline: recordedEffect<Baseline, EffectInput>(run, measureBaseline, {
        step: 'baseline',
        alongside: recordBaseline,
      }),
      takeStock: effect(run, takeStock),
      attempt: provideAttempt(run, spec, workbench, evaluator),
      quiesce: quiesceRun(run, async () => {
        await publish()
        await workbench.worktrees.removeAll()
      }),
    },
  })
}
