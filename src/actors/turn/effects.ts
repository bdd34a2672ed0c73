import { msg } from '../../machines/base/message.ts'
import { turnChart } from '../../machines/turn/chart.ts'
import type { Features } from '../../machines/turn/features.ts'
import type {
  Comparison,
  ConsultInput,
  DelegateInput,
  PlanInput,
  ReviewInput,
  ShrinkInput,
  WriteInput,
} from '../../machines/turn/setup.ts'
import { TroupeError } from '../base/errors.ts'
import { effect } from '../runtime/effect.ts'
import { consult } from './advisor.ts'
import { estimateWork, select, summarize, survey } from './compaction.ts'
import { weigh } from './delegation.ts'
import { learn } from './learning.ts'
import { closeChanged } from './open-defects.ts'
import { chooseChange, review, takeChange } from './review.ts'
import type { TurnScope } from './scope.ts'

const unwindTimeoutMs = 10_000

export function provideTurn(scope: TurnScope, features: Features): typeof turnChart {
  const { store, task, evidence, changes, decide, inFlight } = scope

  function recover(): void {
    for (const { fact } of store.taskLog.facts(task.id)) evidence.add(fact)
  }

  async function compare(signal: AbortSignal): Promise<Comparison> {
    const { files, digest } = await takeChange(scope, signal)
    return { digest: files.length === 0 ? null : digest, closed: await closeChanged(scope) }
  }

  /** The reviewer has no shell, so a turn leaves no process behind. */
  async function quiesce(): Promise<void> {
    if (await inFlight.unwind(undefined, unwindTimeoutMs)) return
    throw new TroupeError(
      msg`A model call of this turn did not stop when it was told to.`,
      msg`Restart dsh if it goes on.`,
    )
  }

  return turnChart.provide({
    actors: {
      recover: effect(scope, recover),
      survey: effect(scope, () => survey(scope, features.compaction)),
      estimateWork: effect(scope, ({ shrink }: ShrinkInput, signal) => estimateWork(scope, shrink, signal)),
      select: effect(scope, ({ shrink }: ShrinkInput, signal) => select(scope, shrink, signal)),
      summarize: effect(scope, ({ shrink }: ShrinkInput, signal) => summarize(scope, shrink, signal)),
      preserve: effect(scope, ({ path }: WriteInput, signal) => changes.preserve(path, signal)),
      compare: effect(scope, (_, signal) => compare(signal)),
      review: effect(scope, (input: ReviewInput, signal) => review(scope, input, signal)),
      chooseChange: effect(scope, (_, signal) => chooseChange(scope, signal)),
      consult: effect(scope, ({ trouble }: ConsultInput, signal) => consult(scope, trouble, signal)),
      plan: effect(
        scope,
        async ({ previous }: PlanInput, signal) =>
          (await decide('plan', { request: scope.request(), previous }, signal)).answer,
      ),
      weigh: effect(scope, ({ proposal }: DelegateInput, signal) =>
        weigh(scope, features.delegation, proposal, signal),
      ),
      learn: effect(scope, (_, signal) => learn(scope, signal)),
      quiesce: effect(scope, quiesce),
    },
  })
}
