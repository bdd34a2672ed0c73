import type * as z from 'zod'
import { figure } from '../../../machines/base/amounts.ts'
import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import {
  attemptResultSchema,
  candidateCheckSchema,
  gateFailureSchema,
  unmeasured,
  workSchema,
  type AttemptResult,
  type GateFailure,
} from '../../../machines/research/attempt-result.ts'
import { attemptChart, type AttemptInput } from '../../../machines/research/attempt.ts'
import { shortened } from '../../base/text.ts'
import { effect, recordedEffect, type Recording } from '../../runtime/effect.ts'
import { quiet } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Measurer } from '../../work/measuring/measurer.ts'
import type { Pairing } from '../../work/measuring/pairs.ts'
import type { Sampler } from '../../work/measuring/sampler.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { align, capture } from './candidates.ts'
import { confirm, screen } from './confirmation.ts'
import { proposerOf, Proposers } from './proposers.ts'
import type { ResearchSpec } from './spec.ts'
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

export function provideAttempt(
  run: RunScope,
  spec: ResearchSpec,
  steps: RunSteps,
  measurer: Measurer,
): typeof attemptChart {
  const { runId, store } = run
  const { evaluator, scheduler } = measurer
  const proposers = new Proposers(run, spec, steps, measurer)

  async function gate(
    { actor, number, candidate, alignments, repairs }: AttemptInput,
    signal: AbortSignal,
  ): Promise<GateFailure | null> {
    const { commit, parent } = present(candidate)
    const failure = await measurer.gate(commit, `gate-${alignments}`, { actor, signal, parent })
    if (failure === undefined) return null
    const isRepairable = repairs < evaluator.registration.maxRepairs
    if (isRepairable) run.log(msg`Attempt ${number} goes back to its proposer. ${shortened(failure, 200)}`)
    return { result: unmeasured('failed', failure), isRepairable }
  }

  function samplerFor({ actor, candidate }: AttemptInput, signal: AbortSignal): Sampler {
    return measurer.sampler({ actor, signal, parent: present(candidate).parent })
  }

  async function screenAttempt(attempt: AttemptInput, signal: AbortSignal): Promise<AttemptResult | null> {
    const [sampler, pairing] = [samplerFor(attempt, signal), pairingOf(attempt)]
    return watchingIncumbent(pairing, async () => {
      // A run that had ended starts again from the dependencies of today.
      if (spec.extendedAt > 0)
        await sampler.take({
          key: `extended-${spec.extendedAt}`,
          commit: pairing.incumbent,
          isScreening: false,
        })
      return screen(sampler, evaluator.registration, pairing)
    })
  }

  function confirmAttempt(attempt: AttemptInput, signal: AbortSignal): Promise<AttemptResult> {
    const pairing = pairingOf(attempt)
    return watchingIncumbent(pairing, () =>
      confirm(samplerFor(attempt, signal), evaluator.registration, pairing),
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
      commit: candidate?.commit ?? null,
      // A candidate that lost only to a conflict may be proposed again.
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
      capture: recordedEffect(run, perRepair('capture', candidateCheckSchema), async (attempt, signal) => {
        await scheduler.acquireForEditing(attempt.actor, signal)
        return capture(spec, steps, attempt, signal)
      }),
      awaitTurn: effect(run, ({ actor }: AttemptInput, signal) =>
        scheduler.acquireForMeasuring(actor, signal),
      ),
      align: recordedEffect(run, perAlignment('align', candidateCheckSchema), (attempt, signal) =>
        align(run, steps, attempt, signal),
      ),
      gate: recordedEffect(run, perAlignment('gate', gateFailureSchema.nullable()), gate),
      screen: recordedEffect(run, perAlignment('screen', attemptResultSchema.nullable()), screenAttempt),
      confirm: recordedEffect(run, perAlignment('confirm', attemptResultSchema), confirmAttempt),
      record: effect(run, record),
      quiesce: effect(run, ({ actor }) => quiet(run, actor).finally(() => scheduler.release(actor))),
    },
  })
}
