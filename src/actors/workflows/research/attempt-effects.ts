import type * as z from 'zod'
import { figure } from '../../../machines/base/amounts.ts'
import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import {
  attemptResultSchema,
  candidateCheckSchema,
  gateFailureSchema,
  stepResultSchema,
  unmeasured,
  workSchema,
  type AttemptResult,
  type CandidateCheck,
  type StepResult,
} from '../../../machines/research/attempt-result.ts'
import { attemptChart, type AttemptInput } from '../../../machines/research/attempt.ts'
import { shortened } from '../../base/text.ts'
import { effect, recordedEffect, type Recording } from '../../runtime/effect.ts'
import { quiet } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Measurer, MeasuringUse } from '../../work/measuring/measurer.ts'
import type { Pairing } from '../../work/measuring/pairs.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { align, capture } from './candidates.ts'
import { confirm, firstLook } from './confirmation.ts'
import { Proposers } from './proposer/proposers.ts'
import { screen } from './screen.ts'
import { proposerOf, type ResearchSpec } from './spec.ts'
import { attemptLine } from './wording.ts'

function perRepair<Output>(name: string, schema: z.ZodType<Output>): Recording<AttemptInput, Output> {
  return { step: ({ repairs }) => `${name}-${repairs}`, schema }
}

function perAlignment<Output>(name: string, schema: z.ZodType<Output>): Recording<AttemptInput, Output> {
  return { step: ({ alignments }) => `${name}-${alignments}`, schema }
}

function pairingOf({ actor, alignments, candidate }: AttemptInput): Pairing {
  const { commit, parent } = present(candidate)
  return { key: `${actor}-${alignments}`, candidate: commit, incumbent: parent }
}

function useOf({ actor, candidate }: AttemptInput, signal: AbortSignal): MeasuringUse {
  return { actor, signal, parent: present(candidate).parent }
}

export function provideAttempt(
  run: RunScope,
  spec: ResearchSpec,
  steps: RunSteps,
  measurer: Measurer,
): typeof attemptChart {
  const { runId, store } = run
  const { evaluator, scheduler } = measurer
  const proposers = new Proposers({ run, spec, steps, measurer })

  /** A step says whether its result is of a kind that can be repaired. This says whether a repair is left. */
  function withinRepairs({ number, repairs }: AttemptInput, result: StepResult | null): StepResult | null {
    if (!result?.isRepairable) return result
    if (repairs >= evaluator.registration.maxRepairs) return { ...result, isRepairable: false }
    run.log(msg`Attempt ${number} goes back to its proposer. ${shortened(result.reason, 200)}`)
    return result
  }

  async function captureAttempt(attempt: AttemptInput, signal: AbortSignal): Promise<CandidateCheck> {
    await scheduler.acquireForEditing(attempt.actor, signal)
    const { candidate, result } = await capture(spec, steps, attempt, signal)
    return { candidate, result: withinRepairs(attempt, result) }
  }

  async function gate(attempt: AttemptInput, signal: AbortSignal): Promise<StepResult | null> {
    const failure = await measurer.gate(
      pairingOf(attempt).candidate,
      `gate-${attempt.alignments}`,
      useOf(attempt, signal),
    )
    return withinRepairs(attempt, failure ? { ...unmeasured('failed', failure), isRepairable: true } : null)
  }

  async function screenAttempt(attempt: AttemptInput, signal: AbortSignal): Promise<StepResult | null> {
    return withinRepairs(attempt, await screen(measurer, pairingOf(attempt), useOf(attempt, signal)))
  }

  async function measureAttempt(attempt: AttemptInput, signal: AbortSignal): Promise<StepResult | null> {
    const [sampler, pairing] = [measurer.sampler(useOf(attempt, signal)), pairingOf(attempt)]
    const result = await watchingIncumbent(pairing, async () => {
      // A run that had ended starts again from the dependencies of today.
      if (spec.extendedAt > 0)
        await sampler.take({
          key: `extended-${spec.extendedAt}`,
          commit: pairing.incumbent,
          isFirstLook: false,
        })
      return firstLook(sampler, evaluator.registration, pairing)
    })
    return withinRepairs(attempt, result && { ...result, isRepairable: result.outcome === 'failed' })
  }

  function confirmAttempt(attempt: AttemptInput, signal: AbortSignal): Promise<AttemptResult> {
    const pairing = pairingOf(attempt)
    return watchingIncumbent(pairing, () =>
      confirm(measurer.sampler(useOf(attempt, signal)), evaluator.registration, pairing, spec.target),
    )
  }

  /** Tells the person if a best that had always given one value gives another. */
  async function watchingIncumbent<Result>(
    { incumbent }: Pairing,
    measure: () => Promise<Result>,
  ): Promise<Result> {
    const wasNoisy = measurer.isNoisy()
    const result = await measure()
    const [before, now] = new Set(store.measurements.valuesOf(runId, incumbent))
    if (!wasNoisy && before !== undefined && now !== undefined)
      run.log(
        msg`The best was measured again, and gave ${figure(now)} where it had given ${figure(before)}. The evaluator is noisy, or something outside the repository has changed, so each gain is now confirmed side by side with the best.`,
      )
    return result
  }

  function record({
    number,
    hypothesis,
    work,
    candidate,
    ...attempt
  }: AttemptInput): 'recorded' | 'overtaken' {
    const result = present(attempt.result)
    const wasNeverTried = result.outcome === 'rejected' && result.metric === null
    const row = {
      ...result,
      number,
      hypothesis,
      model: proposerOf(spec, number).route.model,
      parent: (candidate ?? present(work)).parent,
      parentNumber:
        work?.parentNumber ?? store.attempts.withCommit(runId, present(work).parent)?.number ?? null,
      diffstat: candidate?.diffstat ?? null,
      leftOut: candidate?.leftOut ?? [],
      commit: candidate?.commit ?? null,
      // A candidate that lost before the evaluator ran, as to a conflict, may be proposed again.
      tree: wasNeverTried ? null : (candidate?.tree ?? null),
      providerFailed: work?.end === 'providerFailed',
    }
    return store.db.transaction(() => {
      if (result.outcome === 'kept' && row.parent !== store.attempts.best(runId)?.commit) return 'overtaken'
      if (store.attempts.add(runId, row)) run.log(attemptLine(row))
      proposers.forget(number)
      return 'recorded'
    })
  }

  return attemptChart.provide({
    actors: {
      propose: recordedEffect(run, perRepair('edit', workSchema), (attempt, signal) =>
        proposers.propose(attempt, signal),
      ),
      repair: recordedEffect(run, perRepair('edit', workSchema), (attempt, signal) =>
        proposers.repair(attempt, signal),
      ),
      capture: recordedEffect(run, perRepair('capture', candidateCheckSchema), captureAttempt),
      awaitTurn: effect(run, ({ actor }: AttemptInput, signal) =>
        scheduler.acquireForMeasuring(actor, signal),
      ),
      align: recordedEffect(run, perAlignment('align', candidateCheckSchema), (attempt, signal) =>
        align(run, steps, attempt, signal),
      ),
      gate: recordedEffect(run, perAlignment('gate', gateFailureSchema.nullable()), gate),
      screen: recordedEffect(run, perAlignment('quick-screen', stepResultSchema.nullable()), screenAttempt),
      // The step keeps its released name.
      measure: recordedEffect(run, perAlignment('screen', stepResultSchema.nullable()), measureAttempt),
      confirm: recordedEffect(run, perAlignment('confirm', attemptResultSchema), confirmAttempt),
      record: effect(run, record),
      quiesce: effect(run, ({ actor, ending }) =>
        quiet(run, actor)
          .then(() => steps.commands.settle(ending, actor))
          .finally(() => scheduler.release(actor)),
      ),
    },
  })
}
