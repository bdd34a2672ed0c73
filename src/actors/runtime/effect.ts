import { fromPromise, type PromiseActorLogic } from 'xstate'
import type * as z from 'zod'
import type { EffectInput } from '../../machines/lifecycle/effect-slot.ts'
import { outageIn } from '../base/outage.ts'
import type { RunScope } from './run-scope.ts'

export type EffectScope = Pick<RunScope, 'save' | 'inFlight'> & Partial<Pick<RunScope, 'halt'>>
type Work<Input, Output> = (input: Input, signal: AbortSignal) => Promise<Output> | Output

const wrapped = new WeakSet<object>()

/**
 * The only way from a chart to the world. The state that asks for the work is on disk before the work
 * starts. Work may run again after a crash, so it is either idempotent or recorded, and then not repeated.
 */
export function effect<Output, Input extends EffectInput>(
  scope: EffectScope,
  work: Work<Input, Output>,
): PromiseActorLogic<Output, Input> {
  async function perform(input: Input, signal: AbortSignal): Promise<Output> {
    // XState starts an invoke in the middle of a transition. After this, the snapshot is whole.
    await Promise.resolve()
    scope.save()
    signal.throwIfAborted()
    try {
      return await work(input, signal)
    } catch (error) {
      // An outage is no doubt for the chart to act on. The run's owner waits for its end, and restores the run.
      if (outageIn(error) !== undefined && !signal.aborted) scope.halt?.(error)
      throw error
    }
  }

  const logic = fromPromise<Output, Input>(({ input, signal }) =>
    scope.inFlight.track(input.actor, signal, perform(input, signal)),
  )
  wrapped.add(logic)
  return logic
}

export interface Recording<Input, Output> {
  /** With the run and the actor, this is the key of the record. */
  step: string | ((input: Input) => string)
  /** By default, the one whose effect it is. */
  actor?: (input: Input) => string
  schema: z.ZodType<Output>
}

/** An effect that must not be paid for twice. Once it has a record, a repeat returns that and does no work. */
export function recordedEffect<Output, Input extends EffectInput>(
  run: RunScope,
  { step, actor, schema }: Recording<Input, Output>,
  work: Work<Input, Output>,
): PromiseActorLogic<Output, Input> {
  const { runId, store } = run
  return effect(run, async (input: Input, signal) => {
    const key = {
      runId,
      actor: actor?.(input) ?? input.actor,
      step: typeof step === 'string' ? step : step(input),
    }
    const recorded = store.effects.recall(key, schema)
    if (recorded !== undefined) return recorded.result
    const output = await work(input, signal)
    store.db.transaction(() => {
      store.effects.record(key, schema, output)
      store.runs.setCrashes(runId, 0)
    })
    return output
  })
}

export function isEffect(logic: object): boolean {
  return wrapped.has(logic)
}
