import { figure, metricTitle } from '../../../machines/base/amounts.ts'
import { joined, messageSchema, msg, type Message } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import type { EffectInput } from '../../../machines/lifecycle/effect-slot.ts'
import type { Ending } from '../../../machines/lifecycle/ending.ts'
import { researchChart, type DispatchInput } from '../../../machines/research/run.ts'
import type { Progress } from '../../../machines/research/stopping.ts'
import { breachOf } from '../../../machines/measuring/limits.ts'
import { whyItDidNotHold } from '../../../machines/research/verdict.ts'
import { reasonOf } from '../../base/errors.ts'
import { outageIn } from '../../base/outage.ts'
import { effect, recordedEffect } from '../../runtime/effect.ts'
import { awaitDeadline, quiesceRun } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Valued } from '../../store/measurements.ts'
import type { Published } from '../../store/research-runs.ts'
import { Evaluator, type Role } from '../../work/measuring/evaluator.ts'
import { limitedValuesOf } from '../../work/measuring/limited-values.ts'
import { Measurer } from '../../work/measuring/measurer.ts'
import { firstFree } from '../../work/measuring/scheduler.ts'
import { RunSteps } from '../../work/run-steps.ts'
import { SetupError } from '../../work/setup-error.ts'
import { FreshCheckouts } from '../../work/verification/fresh-checkouts.ts'
import { MetricVerifier } from '../../work/verification/metric-verifier.ts'
import { publishBranch, unpublished, withdrawBranch } from '../../workspace/branch.ts'
import { provideAttempt } from './attempt-effects.ts'
import { measureBaseline } from './baseline.ts'
import { assuredValue } from './confirmation.ts'
import { holdoutProblemOn } from './holdout.ts'
import { unmeasurableBest } from './keeping.ts'
import { probe, unnoticedWarning, wentUnnoticed } from './probe.ts'
import { keptSteps } from './results.ts'
import { screenProblemOn } from './screen.ts'
import type { ResearchSpec } from './spec.ts'
import { forecast, lackOfRoom, type Standing } from './timing.ts'
import { settleVerdict, verifyBest } from './verification.ts'

export function provideResearch(run: RunScope, spec: ResearchSpec): typeof researchChart {
  const { runId, store } = run
  const { workspace } = spec
  const steps = new RunSteps(run, spec)
  const evaluator = new Evaluator(spec, run, steps.commands)
  const measurer = new Measurer(run, spec, evaluator)

  const standing = (): Standing => ({
    store,
    runId,
    spec,
    isNoisy: measurer.isNoisy(),
    activeMs: run.time.ms,
  })

  async function recover(_: EffectInput, signal: AbortSignal): Promise<{ deadline: number }> {
    const recovered = await steps.recover(signal)
    evaluator.requireSameRegistration()
    await evaluator.requireSameFiles(signal)
    return recovered
  }

  async function tryBaseline({ actor }: EffectInput, signal: AbortSignal): Promise<Message | null> {
    try {
      // A measurement on record shows that the gates passed before a restart.
      const hasPassed = store.measurements.count(runId) > 0
      const failedGate = hasPassed
        ? undefined
        : await measurer.gate(workspace.base, 'gate', { actor, signal })
      if (failedGate !== undefined) return failedGate
      const [use, { base }] = [{ actor, signal }, workspace]
      const failed = (role: Role, problem: Message): Message =>
        msg`${problem}\nThe command: ${evaluator.commandLine(role)}`
      const failedScreen = hasPassed ? undefined : await screenProblemOn(base, measurer, use)
      if (failedScreen !== undefined) return failed('screen', failedScreen)
      const sample = await measureBaseline(measurer.sampler(use), evaluator.registration, base)
      if ('problem' in sample) return failed('evaluator', sample.problem)
      const { holdout } = newVerifier()
      const failedHoldout = holdout && (await holdoutProblemOn(base, holdout, use))
      if (failedHoldout !== undefined) return failed('holdout', failedHoldout)
      store.db.transaction(() => recordBaseline(sample))
      return null
    } catch (error) {
      if (error instanceof SetupError) return error.reason
      throw error
    }
  }

  function recordBaseline(sample: Valued): void {
    const { metric, others, unit = null } = sample
    const result = {
      outcome: 'kept' as const,
      metric,
      gain: null,
      otherMetrics: others,
      reason: msg`It is the baseline.`,
    }
    const origin = {
      hypothesis: '',
      model: null,
      parent: null,
      commit: workspace.base,
      tree: workspace.baseTree,
      parentNumber: null,
      diffstat: null,
      leftOut: [],
    }
    if (!store.attempts.add(runId, { number: 0, ...result, ...origin, providerFailed: false })) return
    run.log(
      joined([
        msg`Baseline: ${metricTitle({ ...spec.evaluator, unit })} is ${figure(metric)}.`,
        measurer.isNoisy() && msg`It is noisy, so each gain will be confirmed.`,
      ]),
    )
    if (spec.maxExperiments === 0) return
    const breach = breachOf(measurer.bounds(sample.site), limitedValuesOf(sample))
    if (breach !== null)
      run.log(msg`The baseline is outside a limit, and only a candidate within it can be kept: ${breach}`)
    run.log(forecast(standing()))
    if (spec.inheritsNotes) store.proposerNotes.inherit(runId)
  }

  function takeStock({ actor }: EffectInput, signal: AbortSignal): Progress {
    const { requests, tokens, usd } = store.agentSessions.spentByRun(runId)
    const attempts = store.attempts.count(runId)
    return {
      attempts,
      open: store.attempts.open(runId),
      sinceKeep: Math.min(store.attempts.sinceKeep(runId), attempts - spec.extendedAt),
      assured: assuredValue(
        measurer.sampler({ actor, signal }),
        evaluator.registration,
        bestCommit(),
        store.measurements.firstValue(runId)?.site,
      ),
      used: { requests, tokens, usd, ms: Math.round(run.time.ms) },
      outage: store.attempts.outage(runId),
      warning: wentUnnoticed(store, runId, workspace.base) ? unnoticedWarning : null,
      obstacle: unmeasurableBest(store, runId) ?? lackOfRoom(standing(), evaluator.registration.maxConfirmMs),
    }
  }

  function dispatch({ running }: DispatchInput): void {
    store.attempts.start(
      runId,
      firstFree(running.map((number) => store.attempts.startOf(runId, number)?.lane)),
    )
  }

  async function verify({ actor }: EffectInput, signal: AbortSignal): Promise<Message | null> {
    const verdict = await verifyBest(run, spec, newVerifier(), { actor, signal })
    return verdict === undefined ? null : whyItDidNotHold(verdict)
  }

  function newVerifier(): MetricVerifier {
    return new MetricVerifier(
      run,
      spec,
      evaluator,
      new FreshCheckouts(run, steps, { commit: workspace.base }),
    )
  }

  function bestCommit(): string {
    return present(store.attempts.best(runId)).commit
  }

  async function publish({ status }: Ending): Promise<void> {
    const kept = keptSteps(store, runId)
    const { branch = null, commit = null } = store.researchRuns.published(runId) ?? {}
    if (kept.length === 0) {
      // A person has gone back to the baseline.
      if (branch !== null && commit !== null) {
        await withdrawBranch(steps.git, branch, commit)
        store.researchRuns.setPublished(runId, { branch: null, commit: null, note: null })
      }
      return
    }
    // The result is safe under refs/troupe/, so a branch that cannot be made must not hold the run.
    const published = await publishBranch(steps.git, workspace, spec.branch, kept, commit).catch(
      (error: unknown): Published => {
        // An outage passes, so that is worth waiting for. A cancel may be what frees a full disk.
        if (status === 'completed' && outageIn(error) !== undefined) throw error
        return unpublished(spec.branch, commit, reasonOf(error))
      },
    )
    store.researchRuns.setPublished(runId, published)
  }

  return researchChart.provide({
    actors: {
      recover: effect(run, recover),
      awaitDeadline: awaitDeadline(run),
      measureBaseline: recordedEffect(
        run,
        { step: 'baseline', schema: messageSchema.nullable() },
        tryBaseline,
      ),
      probe: effect(run, ({ actor }: EffectInput, signal) =>
        probe(run, spec, steps, measurer, { actor, signal }),
      ),
      takeStock: effect(run, takeStock),
      dispatch: effect(run, dispatch),
      attempt: provideAttempt(run, spec, steps, measurer),
      verify: effect(run, verify),
      quiesce: quiesceRun(run, steps.commands, async (ending) => {
        settleVerdict(run, ending)
        await publish(ending)
        await steps.worktrees.removeAll()
      }),
    },
  })
}
