// What every kind of run has above the lifecycle: a recovery, and a deadline on the whole run.
import * as z from 'zod'
import { effectSlot, type EffectInput } from './effect-slot.ts'
import type { Ending } from './ending.ts'
import { endingAt, spendSchema, timeCeiling, type Spend } from './spend.ts'
import { lifecycleEffects, lifecycleSchema, newLifecycle, onInterruption } from './states.ts'

export const timedRunSchema = lifecycleSchema.extend({ ceiling: spendSchema, deadline: z.number() })
export type TimedRun = z.infer<typeof timedRunSchema>

export interface Deadline {
  deadline: number
}

export function newTimedRun(ceiling: Spend): TimedRun {
  return { ...newLifecycle('run'), ceiling, deadline: 0 }
}

export const timedRunEffects = {
  ...lifecycleEffects,
  recover: effectSlot<Deadline>(),
  awaitDeadline: effectSlot<void, EffectInput & Deadline>(),
}

export function timeUp({ ceiling }: Pick<TimedRun, 'ceiling'>): Ending {
  return endingAt(timeCeiling(ceiling))
}

export function ownActor({ context }: { context: EffectInput }): EffectInput {
  return { actor: context.actor }
}

export const recovering = {
  description: 'Ends orphans, checks fingerprints, and works out the deadline from the time used.',
  on: onInterruption,
  invoke: {
    src: 'recover',
    input: ownActor,
    onDone: {
      target: 'running',
      actions: {
        type: 'noteDeadline',
        params: ({ event }: { event: { output: Deadline } }): Deadline => event.output,
      },
    },
  },
} as const

/** An invoke, to which the chart adds what happens when the time is up. */
export const deadline = {
  src: 'awaitDeadline',
  input: ({ context }: { context: TimedRun }): EffectInput & Deadline => ({
    actor: context.actor,
    deadline: context.deadline,
  }),
} as const
