import { fromPromise, type PromiseActorLogic } from 'xstate'

/** Every effect is told which actor it works for: that is part of its key, and marks its processes. */
export interface EffectInput {
  actor: string
}

/** Declares an effect that a chart invokes. The supervisor supplies the I/O through `provide`. */
export function effectSlot<Output, Input extends EffectInput = EffectInput>(): PromiseActorLogic<
  Output,
  Input
> {
  return fromPromise<Output, Input>(() => Promise.reject(new Error('This effect was not provided.')))
}

/** Passes an effect's output to a guard or an action, as its `params`. */
export function output<Output>({ event }: { event: { output: Output } }): Output {
  return event.output
}
