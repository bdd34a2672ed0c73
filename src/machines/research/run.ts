import { assign, setup, spawnChild } from 'xstate'
import { z } from 'zod'
import { effectSlot } from '../effect-slot.ts'
import { failed, type Ending } from '../ending.ts'
import {
  childId,
  lifecycleActions,
  lifecycleGuards,
  onChildEnd,
  runLifecycleStates,
  type LifecycleEvent,
} from '../lifecycle.ts'
import { present } from '../present.ts'
import type { Spend } from '../spend.ts'
import {
  newTimedRun,
  ownActor,
  recovering,
  timedRunEffects,
  timedRunSchema,
  timeUp,
  untilDeadline,
  type Deadline,
} from '../timed-run.ts'
import { attemptActor, attemptChart, type AttemptInput } from './attempt.ts'
import type { Reading } from './metric.ts'
import { policySchema, reasonToStop, standingSchema, type Policy, type Standing } from './stopping.ts'

/** Covers this chart and its attempts. Raise it with any change to their structure or context. */
export const researchVersion = 1

export const researchContextSchema = timedRunSchema.extend({
  policy: policySchema,
  standing: standingSchema.nullable(),
  excusedAttempts: z.number(),
})
export type ResearchContext = z.infer<typeof researchContextSchema>

export function newResearchContext(policy: Policy, ceiling: Spend): ResearchContext {
  return { ...newTimedRun(ceiling), policy, standing: null, excusedAttempts: 0 }
}

const stopFor = ({ policy, ceiling, standing, excusedAttempts }: ResearchContext): Ending | null =>
  reasonToStop(policy, ceiling, present(standing), excusedAttempts)

function nextAttempt({ policy, standing }: ResearchContext): AttemptInput {
  const { attempts, best } = present(standing)
  return { number: attempts + 1, incumbent: best, direction: policy.direction }
}

const nextAttemptId = (context: ResearchContext): string => childId(attemptActor(nextAttempt(context).number))

/** A research run: measure the baseline, then make attempts until there is a reason to stop. */
export const researchChart = setup({
  types: { context: {} as ResearchContext, events: {} as LifecycleEvent, input: {} as ResearchContext },
  actors: {
    ...timedRunEffects,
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
    noteDeadline: assign((_, deadline: Deadline) => deadline),
    noteStanding: assign((_, standing: Standing) => ({ standing })),
    noteBaselineFailure: assign((_, reading: Reading) => ({
      ending: failed(
        `The baseline could not be measured. ${'problem' in reading ? reading.problem : ''}`,
        'Make the evaluator work on the unchanged repository, then start a new run.',
      ),
    })),
    noteTimeUp: assign(timeUp),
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
    recovering,
    running: {
      ...untilDeadline,
      initial: 'measuringBaseline',
      states: {
        measuringBaseline: {
          invoke: {
            src: 'measureBaseline',
            input: ownActor,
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
            input: ownActor,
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
