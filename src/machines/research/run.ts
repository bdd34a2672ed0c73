import { assign, setup, spawnChild } from 'xstate'
import { z } from 'zod'
import { effectSlot, type EffectInput } from '../effect-slot.ts'
import { completed, failed, type Ending } from '../ending.ts'
import {
  childId,
  lifecycleActions,
  lifecycleEffects,
  lifecycleGuards,
  lifecycleSchema,
  newLifecycle,
  onChildEnd,
  onInterruption,
  runLifecycleStates,
  type LifecycleEvent,
} from '../lifecycle.ts'
import { present } from '../present.ts'
import { timeCeiling } from '../spend.ts'
import { attemptActor, attemptChart, type AttemptInput } from './attempt.ts'
import type { Reading } from './metric.ts'
import { policySchema, reasonToStop, standingSchema, type Policy, type Standing } from './stopping.ts'

/** Covers this chart and its attempts. Raise it with any change to their structure or context. */
export const researchVersion = 1

export const researchContextSchema = lifecycleSchema.extend({
  policy: policySchema,
  deadline: z.number(),
  standing: standingSchema.nullable(),
  excusedAttempts: z.number(),
})
export type ResearchContext = z.infer<typeof researchContextSchema>

export function newResearchContext(policy: Policy): ResearchContext {
  return { ...newLifecycle('run'), policy, deadline: 0, standing: null, excusedAttempts: 0 }
}

const stopFor = ({ policy, standing, excusedAttempts }: ResearchContext): Ending | null =>
  reasonToStop(policy, present(standing), excusedAttempts)

function nextAttempt({ policy, standing }: ResearchContext): AttemptInput {
  const { attempts, best } = present(standing)
  return { number: attempts + 1, incumbent: best, direction: policy.direction }
}

const nextAttemptId = (context: ResearchContext): string => childId(attemptActor(nextAttempt(context).number))

/** A research run: measure the baseline, then make attempts until there is a reason to stop. */
export const researchChart = setup({
  types: { context: {} as ResearchContext, events: {} as LifecycleEvent, input: {} as ResearchContext },
  actors: {
    ...lifecycleEffects,
    recover: effectSlot<{ deadline: number }>(),
    awaitDeadline: effectSlot<void, EffectInput & { deadline: number }>(),
    measureBaseline: effectSlot<Reading>(),
    takeStock: effectSlot<Standing>(),
    attempt: attemptChart,
  },
  guards: {
    ...lifecycleGuards,
    hasMetric: (_, reading: Reading) => 'metric' in reading,
    shouldStop: ({ context }) => stopFor(context) !== null,
  },
  actions: {
    ...lifecycleActions<ResearchContext>(),
    noteDeadline: assign((_, { deadline }: { deadline: number }) => ({ deadline })),
    noteStanding: assign((_, standing: Standing) => ({ standing })),
    noteBaselineFailure: assign((_, reading: Reading) => ({
      ending: failed(
        `The baseline could not be measured. ${'problem' in reading ? reading.problem : ''}`,
        'Make the evaluator work on the unchanged repository, then start a new run.',
      ),
    })),
    noteTimeUp: assign(({ context }) => ({
      ending: completed(`It reached its ${timeCeiling(context.policy.ceiling)}.`),
    })),
    noteStop: assign(({ context }) => ({
      ending: stopFor(context),
      excusedAttempts: present(context.standing).attempts,
    })),
    noteChild: assign(({ context }) => ({ children: [...context.children, nextAttemptId(context)] })),
  },
}).createMachine({
  id: 'research',
  context: ({ input }) => input,
  on: onChildEnd,
  initial: 'recovering',
  states: {
    recovering: {
      description: 'Ends orphans, checks the fingerprints, and works out the deadline from the time used.',
      on: onInterruption,
      invoke: {
        src: 'recover',
        input: ({ context }) => ({ actor: context.actor }),
        onDone: { target: 'running', actions: { type: 'noteDeadline', params: ({ event }) => event.output } },
      },
    },
    running: {
      on: onInterruption,
      onDone: 'quiescing',
      invoke: {
        src: 'awaitDeadline',
        input: ({ context }) => ({ actor: context.actor, deadline: context.deadline }),
        onDone: { target: 'quiescing', actions: 'noteTimeUp' },
      },
      initial: 'measuringBaseline',
      states: {
        measuringBaseline: {
          invoke: {
            src: 'measureBaseline',
            input: ({ context }) => ({ actor: context.actor }),
            onDone: [
              { guard: { type: 'hasMetric', params: ({ event }) => event.output }, target: 'takingStock' },
              {
                target: 'stopped',
                actions: { type: 'noteBaselineFailure', params: ({ event }) => event.output },
              },
            ],
          },
        },
        takingStock: {
          invoke: {
            src: 'takeStock',
            input: ({ context }) => ({ actor: context.actor }),
            onDone: {
              target: 'deciding',
              actions: { type: 'noteStanding', params: ({ event }) => event.output },
            },
          },
        },
        deciding: {
          always: [{ guard: 'shouldStop', target: 'stopped', actions: 'noteStop' }, { target: 'attempting' }],
        },
        attempting: {
          entry: [
            spawnChild('attempt', {
              id: ({ context }) => nextAttemptId(context),
              input: ({ context }) => nextAttempt(context),
            }),
            'noteChild',
          ],
          always: { guard: 'hasNoChildren', target: 'takingStock' },
        },
        stopped: { type: 'final' },
      },
    },
    ...runLifecycleStates,
  },
})
