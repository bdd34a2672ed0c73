import { assign, setup, spawnChild } from 'xstate'
import * as z from 'zod'
import { msg, type Message } from '../base/message.ts'
import { present } from '../base/present.ts'
import { effectSlot, output } from '../lifecycle/effect-slot.ts'
import { failed, type Asker, type Ending } from '../lifecycle/ending.ts'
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
import { contestantChart } from './contestant.ts'

/** Covers this chart and its contestants. Raise it with any change to their structure or context. */
export const matchVersion = 5

export const matchContextSchema = timedRunSchema.extend({
  maxConcurrent: z.number(),
  waiting: z.array(z.string()),
})
export type MatchContext = z.infer<typeof matchContextSchema>

export function newMatchContext(maxConcurrent: number, ceiling: Spend): MatchContext {
  return { ...newTimedRun(ceiling), maxConcurrent, waiting: [] }
}

/** The contestants that have no result yet, or why the base could not be checked. */
export type Lineup = { waiting: string[] } | { problem: Message }

/** Gives a finished match another round, and leaves it paused. */
export interface ExtendMatchEvent {
  type: 'EXTEND'
  by: Asker
  reason: Message
  ceiling: Spend
}

const next = ({ waiting }: MatchContext): string => present(waiting[0])

/** A match: check the base, let the contestants work a few at a time, and verify those that could win. */
export const matchChart = setup({
  types: {
    context: {} as MatchContext,
    events: {} as LifecycleEvent | ExtendMatchEvent,
    input: {} as MatchContext,
  },
  actors: {
    ...timedRunEffects,
    checkBase: effectSlot<Lineup>(),
    verify: effectSlot<Ending>(),
    contestant: contestantChart,
  },
  guards: {
    ...lifecycleGuards,
    baseWasChecked: (_, lineup: Lineup) => 'waiting' in lineup,
    hasRoomForNext: ({ context }) =>
      context.waiting.length > 0 && context.children.length < context.maxConcurrent,
  },
  actions: {
    ...lifecycleActions<MatchContext, ExtendMatchEvent>(),
    noteDeadline: assign((_, deadline: Deadline) => deadline),
    stopContestants: stopChildrenFor<MatchContext, ExtendMatchEvent>(timeUp),
    noteLineup: assign((_, lineup: Lineup) =>
      'waiting' in lineup
        ? lineup
        : { ending: failed(lineup.problem, msg`Fix the cause, then start a new match.`) },
    ),
    noteAdmitted: assign(({ context }) => ({
      waiting: context.waiting.slice(1),
      children: [...context.children, childId(next(context))],
    })),
    reopen: assign(({ context }, { by, reason, ceiling }: ExtendMatchEvent): MatchContext => ({
      ...newMatchContext(context.maxConcurrent, ceiling),
      ending: { status: 'paused', by, reason },
    })),
    noteDecision: assign((_, ending: Ending) => ({ ending })),
  },
}).createMachine({
  id: 'match',
  context: ({ input }) => input,
  on: onChildEnd,
  initial: 'recovering',
  states: {
    recovering,
    running: {
      on: onInterruption,
      onDone: 'quiescing',
      initial: 'competing',
      states: {
        competing: {
          invoke: { ...deadline, onDone: 'draining' },
          onDone: 'verifying',
          initial: 'checkingBase',
          states: {
            checkingBase: {
              invoke: {
                src: 'checkBase',
                input: ownActor,
                onDone: [
                  {
                    guard: { type: 'baseWasChecked', params: output },
                    target: 'contesting',
                    actions: { type: 'noteLineup', params: output },
                  },
                  { target: '#match.running.over', actions: { type: 'noteLineup', params: output } },
                ],
              },
            },
            contesting: {
              always: [
                { guard: 'hasRoomForNext', target: 'admitting' },
                { guard: 'hasNoChildren', target: 'allEnded' },
              ],
            },
            admitting: {
              entry: [
                spawnChild('contestant', {
                  id: ({ context }) => childId(next(context)),
                  input: ({ context }) => ({ actor: next(context) }),
                }),
                'noteAdmitted',
              ],
              always: 'contesting',
            },
            allEnded: { type: 'final' },
          },
        },
        draining: { entry: 'stopContestants', always: { guard: 'hasNoChildren', target: 'verifying' } },
        verifying: {
          description:
            'The checks and the cross-tests run in fresh checkouts. A judge, if there is one, is asked about a tie.',
          invoke: {
            src: 'verify',
            input: ownActor,
            onDone: { target: 'over', actions: { type: 'noteDecision', params: output } },
          },
        },
        over: { type: 'final' },
      },
    },
    ...runLifecycleStates,
    paused: {
      description: 'A finished match is restored here too, with its final ending.',
      on: {
        ...runLifecycleStates.paused.on,
        EXTEND: {
          guard: 'endsForGood',
          target: 'paused',
          actions: { type: 'reopen', params: ({ event }) => event },
        },
      },
    },
  },
})
