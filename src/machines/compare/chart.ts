import { assign, setup } from 'xstate'
import { present } from '../base/present.ts'
import { effectSlot, output } from '../lifecycle/effect-slot.ts'
import { completed, failed } from '../lifecycle/ending.ts'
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
import type { Conclusion } from './verdict.ts'

/** Raise it with any change to the chart's structure or context. */
export const compareVersion = 1

/** Why the comparison cannot go on, or null. */
export type Problem = string | null

const onProblem = {
  guard: { type: 'hasProblem', params: output<Problem> },
  target: '#compare.running.over',
  actions: { type: 'noteProblem', params: output<Problem> },
} as const

/** A comparison: gate the candidate, measure it and the base in pairs, and give the verdict. */
export const compareChart = setup({
  types: { context: {} as TimedRun, events: {} as LifecycleEvent, input: {} as TimedRun },
  actors: {
    ...timedRunEffects,
    gate: effectSlot<Problem>(),
    measure: effectSlot<Problem>(),
    decide: effectSlot<Conclusion>(),
  },
  guards: { ...lifecycleGuards, hasProblem: (_, problem: Problem) => problem !== null },
  actions: {
    ...lifecycleActions<TimedRun>(),
    noteDeadline: assign((_, given: Deadline) => given),
    noteProblem: assign((_, problem: Problem) => ({
      ending: failed(present(problem), 'Fix the cause, then compare again.'),
    })),
    noteConclusion: assign((_, { reason }: Conclusion) => ({ ending: completed(reason) })),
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
      initial: 'comparing',
      states: {
        comparing: {
          invoke: { ...deadline, onDone: 'outOfTime' },
          onDone: 'deciding',
          initial: 'gating',
          states: {
            gating: {
              invoke: { src: 'gate', input: ownActor, onDone: [onProblem, { target: 'measuring' }] },
            },
            measuring: {
              invoke: { src: 'measure', input: ownActor, onDone: [onProblem, { target: 'measured' }] },
            },
            measured: { type: 'final' },
          },
        },
        deciding: {
          invoke: {
            src: 'decide',
            input: ownActor,
            onDone: { target: 'over', actions: { type: 'noteConclusion', params: output } },
          },
        },
        outOfTime: {
          description: 'Gives the verdict from the pairs that were measured in time.',
          invoke: { src: 'decide', input: ownActor, onDone: { target: 'over', actions: 'noteTimeUp' } },
        },
        over: { type: 'final' },
      },
    },
    ...runLifecycleStates,
  },
})
