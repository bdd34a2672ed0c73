import { assign, setup } from 'xstate'
import { effectSlot, output } from '../lifecycle/effect-slot.ts'
import type { Ending } from '../lifecycle/ending.ts'
import {
  lifecycleActions,
  lifecycleGuards,
  onInterruption,
  runLifecycleStates,
  type LifecycleEvent,
} from '../lifecycle/states.ts'
import {
  deadline,
  ownActor,
  recovering,
  timedRunEffects,
  timeUp,
  type Deadline,
  type TimedRun,
} from '../lifecycle/timed-run.ts'

/** Raise it with any change to the chart's structure or context. */
export const compareVersion = 3

/** A comparison is a final verification with no search before it. */
export const compareChart = setup({
  types: { context: {} as TimedRun, events: {} as LifecycleEvent, input: {} as TimedRun },
  actors: {
    ...timedRunEffects,
    verify: effectSlot<Ending>(),
    decideEarly: effectSlot<void>(),
  },
  guards: lifecycleGuards,
  actions: {
    ...lifecycleActions<TimedRun>(),
    noteDeadline: assign((_, given: Deadline) => given),
    noteEnding: assign((_, ending: Ending) => ({ ending })),
    noteTimeUp: assign(({ context }) => ({ ending: timeUp(context) })),
  },
}).createMachine({
  id: 'compare',
  context: ({ input }) => input,
  initial: 'recovering',
  states: {
    recovering,
    running: {
      on: onInterruption,
      onDone: 'quiescing',
      initial: 'verifying',
      states: {
        verifying: {
          description: 'The candidate is gated, and then measured side by side with the base.',
          invoke: [
            { ...deadline, onDone: 'outOfTime' },
            {
              src: 'verify',
              input: ownActor,
              onDone: { target: 'over', actions: { type: 'noteEnding', params: output } },
            },
          ],
        },
        outOfTime: {
          description: 'Gives the verdict from the pairs that were measured in time.',
          invoke: { src: 'decideEarly', input: ownActor, onDone: { target: 'over', actions: 'noteTimeUp' } },
        },
        over: { type: 'final' },
      },
    },
    ...runLifecycleStates,
  },
})
