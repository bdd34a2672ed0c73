// The parallel regions of an open turn.
import { and, assertEvent } from 'xstate'
import { msg } from '../base/message.ts'
import { present } from '../base/present.ts'
import { ownActor } from '../lifecycle/timed-run.ts'
import type { TurnContext } from './context.ts'
import { turnSetup, type ShrinkInput } from './setup.ts'

interface InContext {
  context: TurnContext
}

const shrinkInput = ({ context }: InContext): ShrinkInput => ({
  actor: context.actor,
  shrink: present(context.shrink),
})

const whenCalm = { guard: { type: 'pressureIs', params: 'calm' }, target: 'calm' } as const
const whenHigh = { guard: { type: 'pressureIs', params: 'high' }, target: 'high' } as const
const whenCritical = { guard: { type: 'pressureIs', params: 'critical' }, target: 'critical' } as const

export const pressure = turnSetup.createStateConfig({
  initial: 'calm',
  on: { STEP: { actions: { type: 'noteLoad', params: ({ event }) => event.load } } },
  states: {
    calm: { always: [whenHigh, whenCritical] },
    high: { always: [whenCalm, whenCritical] },
    critical: { always: [whenCalm, whenHigh] },
  },
})

export const compaction = turnSetup.createStateConfig({
  initial: 'idle',
  states: {
    idle: { always: { guard: 'isTimeToLook', target: 'surveying' } },
    surveying: {
      tags: 'holding',
      invoke: {
        src: 'survey',
        input: ownActor,
        onDone: { target: 'surveyed', actions: { type: 'noteLook', params: ({ event }) => event.output } },
      },
    },
    surveyed: {
      always: [
        { guard: 'cannotShrink', target: 'idle', actions: 'waitForGrowth' },
        { guard: { type: 'pressureIs', params: 'critical' }, target: 'choosing' },
        { target: 'timing' },
      ],
    },
    timing: {
      description: 'Under the ceiling, a replacement must pay for the prompt cache that it loses.',
      tags: 'holding',
      invoke: {
        src: 'estimateWork',
        input: shrinkInput,
        onDone: [
          { guard: { type: 'paysBack', params: ({ event }) => event.output }, target: 'choosing' },
          { target: 'idle', actions: 'waitForGrowth' },
        ],
      },
    },
    choosing: {
      always: [
        { guard: { type: 'nextMethodIs', params: 'selection' }, target: 'selecting' },
        { guard: { type: 'nextMethodIs', params: 'summary' }, target: 'summarizing' },
        { target: 'idle', actions: 'waitForGrowth' },
      ],
    },
    selecting: {
      tags: 'holding',
      invoke: {
        src: 'select',
        input: shrinkInput,
        onDone: { target: 'choosing', actions: { type: 'noteShrunk', params: ({ event }) => event.output } },
      },
    },
    summarizing: {
      tags: 'holding',
      invoke: {
        src: 'summarize',
        input: shrinkInput,
        onDone: { target: 'choosing', actions: { type: 'noteShrunk', params: ({ event }) => event.output } },
      },
    },
  },
})

export const review = turnSetup.createStateConfig({
  initial: 'idle',
  states: {
    idle: {
      on: {
        WRITE: { guard: 'watchesChanges', target: 'preserving', actions: 'noteWrite' },
        STOPPING: 'comparing',
        REVIEW: 'choosingChange',
      },
    },
    choosingChange: {
      description: 'A person who asks gets a review in any mode, and whatever rounds are left.',
      tags: 'holding',
      invoke: {
        src: 'chooseChange',
        input: ownActor,
        onDone: [
          { guard: { type: 'hasChange', params: ({ event }) => event.output }, target: 'reviewingOnDemand' },
          { target: 'idle' },
        ],
      },
    },
    reviewingOnDemand: {
      tags: 'holding',
      invoke: {
        src: 'review',
        input: ({ context }) => ({ actor: context.actor, round: null }),
        onDone: { target: 'idle', actions: { type: 'noteAskedReview', params: ({ event }) => event.output } },
      },
    },
    preserving: {
      description: 'Notes how the files stand before the turn changes them.',
      tags: 'holding',
      invoke: {
        src: 'preserve',
        input: ({ context, event }) => {
          assertEvent(event, 'WRITE')
          return { actor: context.actor, path: event.path }
        },
        onDone: 'idle',
      },
    },
    comparing: {
      tags: 'holding',
      invoke: {
        src: 'compare',
        input: ownActor,
        onDone: [
          {
            guard: { type: 'isUnchanged', params: ({ event }) => event.output.digest },
            target: 'idle',
            actions: ['noteUnchanged', { type: 'noteClosed', params: ({ event }) => event.output.closed }],
          },
          {
            guard: 'hasNoReviewer',
            target: 'idle',
            actions: { type: 'noteClosed', params: ({ event }) => event.output.closed },
          },
          { guard: 'hasRoundLeft', target: 'reviewing' },
          {
            target: 'idle',
            actions: {
              type: 'noteUnreviewed',
              params: ({ event }) => ({
                reason: msg`The files changed after the last review that reviewRounds allows.`,
                digest: present(event.output.digest),
              }),
            },
          },
        ],
      },
    },
    reviewing: {
      tags: 'holding',
      entry: { type: 'noteUnreviewed', params: { reason: msg`The review did not finish.`, digest: '' } },
      invoke: {
        src: 'review',
        input: ({ context }) => ({ actor: context.actor, round: context.rounds + 1 }),
        onDone: { target: 'idle', actions: { type: 'noteReview', params: ({ event }) => event.output } },
      },
    },
  },
})

export const advisor = turnSetup.createStateConfig({
  initial: 'idle',
  states: {
    idle: {
      on: {
        STEP: {
          guard: 'needsAdvice',
          target: 'consulting',
          actions: { type: 'spendConsult', params: ({ event }) => event.trouble },
        },
      },
    },
    consulting: {
      tags: 'holding',
      invoke: {
        src: 'consult',
        input: ({ context }) => ({ actor: context.actor, trouble: present(context.trouble) }),
        onDone: 'idle',
      },
    },
  },
})

export const effort = turnSetup.createStateConfig({
  initial: 'unplanned',
  states: {
    unplanned: { on: { STEP: { guard: 'adaptsEffort', target: 'planning' } } },
    planning: {
      tags: 'holding',
      invoke: {
        src: 'plan',
        input: ({ context }) => ({ actor: context.actor, previous: context.plan }),
        onDone: { target: 'planned', actions: { type: 'notePlan', params: ({ event }) => event.output } },
      },
    },
    planned: {
      always: [
        { guard: { type: 'thinkingIs', params: 'off' }, target: 'untouched' },
        { guard: { type: 'thinkingIs', params: 'always' }, target: 'held' },
        { target: 'raised' },
      ],
    },
    untouched: {},
    resting: {
      on: {
        STEP: [
          { guard: and(['isDecisionPoint', 'hasRaisedOften']), target: 'held' },
          { guard: 'isDecisionPoint', target: 'raised' },
        ],
      },
    },
    raised: {
      tags: 'thinking',
      entry: ['countRaise', 'renewRaise'],
      on: {
        STEP: [
          { guard: 'isDecisionPoint', actions: 'renewRaise' },
          { guard: 'staysRaised', actions: 'spendRaise' },
          { target: 'resting' },
        ],
      },
    },
    held: { tags: 'thinking' },
  },
})

export const delegation = turnSetup.createStateConfig({
  initial: 'idle',
  states: {
    idle: { on: { DELEGATE: 'weighing' } },
    weighing: {
      tags: 'holding',
      invoke: {
        src: 'weigh',
        input: ({ context, event }) => {
          assertEvent(event, 'DELEGATE')
          return { actor: context.actor, proposal: event.proposal }
        },
        onDone: { target: 'idle', actions: { type: 'noteRefusal', params: ({ event }) => event.output } },
      },
    },
  },
})
