import { msg } from '../../../machines/base/message.ts'
import { compareChart } from '../../../machines/compare/chart.ts'
import { cannotCompare, endingOf } from '../../../machines/compare/verdict.ts'
import type { EffectInput } from '../../../machines/lifecycle/effect-slot.ts'
import type { Ending } from '../../../machines/lifecycle/ending.ts'
import type { Deadline } from '../../../machines/lifecycle/timed-run.ts'
import { verificationSchema, type Verification } from '../../../machines/measuring/verification.ts'
import { effect } from '../../runtime/effect.ts'
import { awaitDeadline, quiesceRun } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import { Evaluator } from '../../work/measuring/evaluator.ts'
import { RunSteps } from '../../work/run-steps.ts'
import { SetupError } from '../../work/setup-error.ts'
import { FreshCheckouts } from '../../work/verification/fresh-checkouts.ts'
import { MetricVerifier } from '../../work/verification/metric-verifier.ts'
import { pin } from '../../workspace/objects.ts'
import type { Origin } from '../../workspace/worktrees.ts'
import type { CompareSpec, Side } from './spec.ts'

const originOf = ({ measured, dependencies }: Side): Origin => ({ commit: measured, dependencies })

export function provideCompare(run: RunScope, spec: CompareSpec): typeof compareChart {
  const { runId, store } = run
  const { base, candidate } = spec.sides
  const steps = new RunSteps(run, spec)
  const checkouts = new FreshCheckouts(run, steps, originOf(base), [originOf(candidate)])
  const evaluator = new Evaluator(spec, run, checkouts)
  // It reads the registration, and a missing one must fail in `recover`.
  const verifier = (): MetricVerifier => new MetricVerifier(run, spec, evaluator, checkouts)

  async function recover(_: EffectInput, signal: AbortSignal): Promise<Deadline> {
    const deadline = await steps.recover(signal)
    await pin(steps.git.with({ signal }), runId, 'candidate', candidate.measured)
    evaluator.requireSameRegistration()
    return deadline
  }

  async function verify({ actor }: EffectInput, signal: AbortSignal): Promise<Ending> {
    try {
      return endingOf(save(await verifier().verify(candidate.measured, { actor, signal })))
    } catch (error) {
      if (!(error instanceof SetupError)) throw error
      return cannotCompare(msg`The base could not be set up. ${error.reason}`)
    }
  }

  async function decideEarly({ actor }: EffectInput, signal: AbortSignal): Promise<void> {
    save(await verifier().fromRecords(candidate.measured, { actor, signal }))
  }

  function save(found: Verification): Verification {
    // Noise sometimes passes for a difference, and here the truth is known.
    const isSame = base.tree === candidate.tree && found.estimate !== null
    const verification: Verification = isSame ? { ...found, finding: 'sameFiles' } : found
    store.verdicts.save(runId, verificationSchema, verification)
    return verification
  }

  return compareChart.provide({
    actors: {
      recover: effect(run, recover),
      awaitDeadline: awaitDeadline(run),
      verify: effect(run, verify),
      decideEarly: effect(run, decideEarly),
      quiesce: quiesceRun(run, steps.commands, () => steps.worktrees.removeAll()),
    },
  })
}
