import { assign, setup, spawnChild } from 'xstate'
import * as z from 'zod'
import { joined, msg, type Message } from '../base/message.ts'
import { present } from '../base/present.ts'
import { effectSlot, output, type EffectInput } from '../lifecycle/effect-slot.ts'
import { endingSchema, failed, type Ending, type Requester } from '../lifecycle/ending.ts'
import type { Spend } from '../lifecycle/spend.ts'
import {
  childId,
  lifecycleActions,
  lifecycleGuards,
  onChildEnd,
  onInterruption,
  runLifecycleStates,
  stopChildrenFor,
  type LifecycleEvent,
} from '../lifecycle/states.ts'
import {
  deadline,
  newTimedRun,
  ownActor,
  recovering,
  timedRunEffects,
  timedRunSchema,
  timeUp,
  type Deadline,
} from '../lifecycle/timed-run.ts'
import { attemptActor, attemptChart } from './attempt.ts'
import {
  endsOpenAttempts,
  policySchema,
  progressSchema,
  reasonToStop,
  type AttemptStart,
  type Policy,
  type Progress,
} from './stopping.ts'

/** Covers this chart and its attempts. Raise it with any change to their structure or context. */
export const researchVersion = 5

export const researchContextSchema = timedRunSchema.extend({
  policy: policySchema,
  standing: progressSchema.nullable(),
  /** How many attempts were running when `standing` was taken. */
  runningThen: z.number(),
  /** Why no new attempt may start. It becomes the ending once the verdict is in. */
  stop: endingSchema.nullable(),
  /** The attempts that had been made at the last pause or extension. Their provider failures do not count again. */
  excusedAttempts: z.number(),
  /** It had finished when a person chose another best. */
  onlyVerifies: z.boolean().default(false),
})
export type ResearchContext = z.infer<typeof researchContextSchema>

export function newResearchContext(policy: Policy, ceiling: Spend): ResearchContext {
  return {
    ...newTimedRun(ceiling),
    policy,
    standing: null,
    runningThen: 0,
    stop: null,
    excusedAttempts: 0,
    onlyVerifies: false,
  }
}

/** Gives a run at rest more to do or more room, and leaves it paused. */
export interface ExtendEvent {
  type: 'EXTEND'
  by: Requester
  reason: Message
  policy: Policy
  ceiling: Spend
  attemptsMade: number
}

/** Has a finished run verify its best again, and leaves it paused. */
export interface VerifyEvent {
  type: 'VERIFY'
  reason: Message
}

type OwnEvent = ExtendEvent | VerifyEvent

export type DispatchInput = EffectInput & { running: number[] }

const idOf = ({ number }: AttemptStart): string => childId(attemptActor(number))
const numberOf = (id: string): number => Number(id.slice(id.lastIndexOf('-') + 1))

/** An attempt that has a number but no actor, because it is new or because a pause interrupted it. */
const dueAttempt = ({ standing, children }: ResearchContext): AttemptStart | undefined =>
  standing?.open.find((start) => !children.includes(idOf(start)))

/** A research run: measure the baseline, make attempts until there is a reason to stop, and verify the best. */
export const researchChart = setup({
  types: {
    context: {} as ResearchContext,
    events: {} as LifecycleEvent | OwnEvent,
    input: {} as ResearchContext,
  },
  actors: {
    ...timedRunEffects,
    /** Gives the problem, if there is one. */
    measureBaseline: effectSlot<Message | null>(),
    probe: effectSlot<void>(),
    takeStock: effectSlot<Progress>(),
    dispatch: effectSlot<void, DispatchInput>(),
    /** Says why the best did not hold, if it did not. */
    verify: effectSlot<Message | null>(),
    attempt: attemptChart,
  },
  guards: {
    ...lifecycleGuards,
    hasProblem: (_, problem: Message | null) => problem !== null,
    attemptHasEnded: ({ context }) => context.children.length < context.runningThen,
    mustStopAtOnce: ({ context }) => context.stop !== null && endsOpenAttempts(context.stop),
    hasDueAttempt: ({ context }) => dueAttempt(context) !== undefined,
    hasRoomForAttempt: ({ context }) =>
      context.stop === null && context.children.length < context.policy.parallel,
    onlyVerifies: ({ context }) => context.onlyVerifies,
    hasCompleted: ({ context }) => context.stop?.status === 'completed',
  },
  actions: {
    ...lifecycleActions<ResearchContext, OwnEvent>(),
    noteDeadline: assign((_, given: Deadline) => given),
    countRunning: assign(({ context }) => ({ runningThen: context.children.length })),
    noteStanding: assign(({ context: { policy, ceiling, excusedAttempts } }, standing: Progress) => ({
      standing,
      stop: reasonToStop(policy, ceiling, standing, excusedAttempts),
    })),
    noteBaselineFailure: assign((_, problem: Message | null): { stop: Ending } => ({
      stop: failed(
        msg`The baseline could not be measured. ${present(problem)}`,
        msg`Make the evaluator work on the unchanged repository, then start a new run.`,
      ),
    })),
    noteTimeUp: assign(({ context }) => ({ stop: timeUp(context) })),
    noteVerdict: assign(({ context }, why: Message | null) => {
      const stop = present(context.stop)
      return { stop: why === null ? stop : { ...stop, reason: joined([stop.reason, why]) } }
    }),
    noteChild: assign(({ context }) => ({
      children: [...context.children, idOf(present(dueAttempt(context)))],
    })),
    stopAttempts: stopChildrenFor<ResearchContext, OwnEvent>(({ stop }) => stop),
    reopen: assign((_, { by, reason, policy, ceiling, attemptsMade }: ExtendEvent): ResearchContext => ({
      ...newResearchContext(policy, ceiling),
      ending: { status: 'paused', by, reason },
      excusedAttempts: attemptsMade,
    })),
    reopenToVerify: assign(({ context }, { reason }: VerifyEvent): Partial<ResearchContext> => ({
      onlyVerifies: true,
      // Who stopped it, and at which limit, still decide who may extend it and how.
      stop: { status: 'completed', by: present(context.ending).by, limit: context.ending?.limit, reason },
      ending: { status: 'paused', by: 'person', reason },
    })),
    conclude: assign(({ context }) => ({
      ending: context.stop,
      excusedAttempts: context.standing?.attempts ?? 0,
    })),
  },
}).createMachine({
  id: 'research',
  context: ({ input }) => input,
  on: onChildEnd,
  initial: 'recovering',
  states: {
    recovering,
    running: {
      on: onInterruption,
      onDone: { target: 'quiescing', actions: 'conclude' },
      initial: 'deciding',
      states: {
        deciding: { always: [{ guard: 'onlyVerifies', target: 'verifying' }, { target: 'searching' }] },
        searching: {
          invoke: { ...deadline, onDone: { target: 'draining', actions: 'noteTimeUp' } },
          onDone: 'draining',
          initial: 'measuringBaseline',
          states: {
            measuringBaseline: {
              invoke: {
                src: 'measureBaseline',
                input: ownActor,
                onDone: [
                  {
                    guard: { type: 'hasProblem', params: output },
                    target: 'over',
                    actions: { type: 'noteBaselineFailure', params: output },
                  },
                  { target: 'probing' },
                ],
              },
            },
            probing: {
              description:
                'The evaluator runs once with the mutable files spoiled, to show that it reads them.',
              invoke: { src: 'probe', input: ownActor, onDone: 'takingStock' },
            },
            takingStock: {
              entry: 'countRunning',
              invoke: {
                src: 'takeStock',
                input: ownActor,
                onDone: {
                  target: 'attempting',
                  actions: { type: 'noteStanding', params: output },
                },
              },
            },
            attempting: {
              always: [
                { guard: 'attemptHasEnded', target: 'takingStock' },
                { guard: 'mustStopAtOnce', target: 'over' },
                { guard: 'hasDueAttempt', target: 'spawning' },
                { guard: 'hasRoomForAttempt', target: 'dispatching' },
                { guard: 'hasNoChildren', target: 'over' },
              ],
            },
            dispatching: {
              invoke: {
                src: 'dispatch',
                input: ({ context }) => ({ actor: context.actor, running: context.children.map(numberOf) }),
                onDone: 'takingStock',
              },
            },
            spawning: {
              entry: [
                spawnChild('attempt', {
                  id: ({ context }) => idOf(present(dueAttempt(context))),
                  input: ({ context }) => present(dueAttempt(context)),
                }),
                'noteChild',
              ],
              always: 'takingStock',
            },
            over: { type: 'final' },
          },
        },
        draining: {
          entry: 'stopAttempts',
          always: { guard: 'hasNoChildren', target: 'drained' },
        },
        drained: { always: [{ guard: 'hasCompleted', target: 'verifying' }, { target: 'stopped' }] },
        verifying: {
          description: 'The baseline and the best are measured side by side, in fresh checkouts.',
          invoke: {
            src: 'verify',
            input: ownActor,
            onDone: { target: 'stopped', actions: { type: 'noteVerdict', params: output } },
          },
        },
        stopped: { type: 'final' },
      },
    },
    ...runLifecycleStates,
    paused: {
      description: 'A finished run is restored here too, with its final ending.',
      on: {
        ...runLifecycleStates.paused.on,
        EXTEND: { target: 'paused', actions: { type: 'reopen', params: ({ event }) => event } },
        VERIFY: {
          guard: 'endsForGood',
          target: 'paused',
          actions: { type: 'reopenToVerify', params: ({ event }) => event },
        },
      },
    },
  },
})
