// The names that the turn chart is written in: its events, effects, guards and actions.
import { assign, setup } from 'xstate'
import { english, msg } from '../base/message.ts'
import type { Plan, Proposal } from '../judge/questions.ts'
import { effectSlot, type EffectInput } from '../lifecycle/effect-slot.ts'
import { completed, failed, type Ending } from '../lifecycle/ending.ts'
import {
  lifecycleActions,
  lifecycleEffects,
  lifecycleGuards,
  type LifecycleEvent,
} from '../lifecycle/states.ts'
import { watchesChanges, type TurnContext } from './context.ts'
import type { Signals, Trouble } from './evidence.ts'
import type { ShrinkMethod } from './features.ts'
import { nextLook, pressureOf, type Load, type Pressure } from './pressure.ts'
import { notReviewed, type Review } from './review.ts'
import { paysBack, type ShrinkPlan } from './shrink.ts'

export type HostEvent =
  /** A model request is about to be made. */
  | ({ type: 'STEP'; load: Load } & Signals)
  /** A tool that may write is about to run, on this file if it names one. */
  | { type: 'WRITE'; path: string | null }
  | { type: 'DELEGATE'; proposal: Proposal }
  /** The executor has given its answer. */
  | { type: 'STOPPING' }
  /** A person asks for a review, between the executor's turns. */
  | { type: 'REVIEW' }
  | { type: 'END' }
  /** The executor's model or dsh itself has failed the turn. */
  | { type: 'FAIL' }

export interface Look {
  load: Load
  hasBulkyTail: boolean
  shrink: ShrinkPlan | null
}
export interface Shrunk {
  load: Load
  isReplaced: boolean
}
export interface Comparison {
  /** Of the turn's change. Null if there is none. */
  digest: string | null
  /** The reports of the defects whose files have changed. */
  closed: string[]
}
export type ShrinkInput = EffectInput & { shrink: ShrinkPlan }
export type PlanInput = EffectInput & { previous: Plan | null }
export type WriteInput = EffectInput & { path: string | null }
export type ConsultInput = EffectInput & { trouble: Trouble }
/** `round` is null for a review on demand. */
export type ReviewInput = EffectInput & { round: number | null }
export type DelegateInput = EffectInput & { proposal: Proposal }

/**
 * Changing the effort can invalidate the prompt cache. So a raise lasts several requests, and a turn's third
 * raise lasts until the turn ends.
 */
const raisedRequests = 3
const raisesBeforeHolding = 2

export const turnSetup = setup({
  types: {
    context: {} as TurnContext,
    events: {} as LifecycleEvent | HostEvent,
    input: {} as TurnContext,
    output: {} as Ending | null,
  },
  actors: {
    ...lifecycleEffects,
    recover: effectSlot<void>(),
    survey: effectSlot<Look>(),
    estimateWork: effectSlot<number, ShrinkInput>(),
    select: effectSlot<Shrunk, ShrinkInput>(),
    summarize: effectSlot<Shrunk, ShrinkInput>(),
    preserve: effectSlot<void, WriteInput>(),
    compare: effectSlot<Comparison>(),
    chooseChange: effectSlot<boolean>(),
    review: effectSlot<Review, ReviewInput>(),
    consult: effectSlot<void, ConsultInput>(),
    plan: effectSlot<Plan, PlanInput>(),
    weigh: effectSlot<string | null, DelegateInput>(),
    learn: effectSlot<void>(),
  },
  guards: {
    ...lifecycleGuards,
    pressureIs: ({ context }, pressure: Pressure) => pressureOf(context.load, context.rules) === pressure,
    isTimeToLook: ({ context: { load, rules, lookAgainAt } }) =>
      rules.features.compaction.length > 0 &&
      pressureOf(load, rules) !== 'calm' &&
      load.tokens >= lookAgainAt,
    cannotShrink: ({ context }) => context.shrink === null,
    paysBack: ({ context }, remaining: number) =>
      context.shrink !== null && paysBack(context.shrink, remaining),
    nextMethodIs: ({ context }, method: ShrinkMethod) => context.shrink?.methods[0] === method,

    watchesChanges: ({ context }) => watchesChanges(context),
    isUnchanged: ({ context }, digest: string | null) => digest === null || digest === context.review?.digest,
    hasNoReviewer: ({ context }) => !context.rules.features.review,
    hasChange: (_, hasChange: boolean) => hasChange,
    hasRoundLeft: ({ context }) => context.rounds < context.rules.reviewRounds,
    needsAdvice: ({ context: { rules, consults }, event }) =>
      event.type === 'STEP' &&
      event.trouble !== null &&
      rules.features.advisor &&
      consults < rules.advisorMaxConsults,

    adaptsEffort: ({ context }) => context.rules.features.effort,
    thinkingIs: ({ context }, thinking: Plan['thinking']) => context.plan?.thinking === thinking,
    isDecisionPoint: ({ event }) => event.type === 'STEP' && event.isDecisionPoint,
    hasRaisedOften: ({ context }) => context.raises >= raisesBeforeHolding,
    staysRaised: ({ context }) => context.raisedFor > 0,
    learns: ({ context }) => context.rules.features.learning,
  },
  actions: {
    ...lifecycleActions<TurnContext, HostEvent>(),
    /** If dsh has shrunk the context by itself, the size that triggers the next survey comes down with it. */
    noteLoad: assign(({ context }, load: Load) => ({
      load,
      lookAgainAt: Math.min(context.lookAgainAt, nextLook(load, context.rules)),
    })),
    noteLook: assign((_, look: Look) => look),
    noteShrunk: assign(({ context: { shrink } }, { load, isReplaced }: Shrunk) => ({
      load,
      shrink: isReplaced || shrink === null ? null : { ...shrink, methods: shrink.methods.slice(1) },
    })),
    waitForGrowth: assign(({ context: { load, rules, hasBulkyTail } }) => ({
      shrink: null,
      lookAgainAt:
        hasBulkyTail && pressureOf(load, rules) === 'critical' ? load.tokens + 1 : nextLook(load, rules),
    })),

    noteWrite: assign({ hasWritten: true }),
    noteUnchanged: assign({ hasWritten: false }),
    noteUnreviewed: assign((_, { reason, digest }: Pick<Review, 'reason' | 'digest'>) => ({
      review: notReviewed(reason, digest),
    })),
    noteReview: assign(({ context }, review: Review) => ({
      review,
      hasWritten: false,
      rounds: context.rounds + 1,
    })),
    /** An earlier verdict stays until there is a new one. */
    noteAskedReview: assign(({ context: { review } }, askedReview: Review) => ({
      askedReview,
      review: askedReview.status === 'notReviewed' ? (review ?? askedReview) : askedReview,
    })),
    noteClosed: assign(({ context: { review } }, closed: string[]) => ({
      review:
        review !== null && closed.includes(english(review.reason))
          ? notReviewed(msg`The files in which the last review found defects have changed since.`, '')
          : review,
    })),
    spendConsult: assign(({ context }, trouble: Trouble | null) => ({
      trouble,
      consults: context.consults + 1,
    })),

    notePlan: assign((_, plan: Plan) => ({ plan })),
    countRaise: assign(({ context }) => ({ raises: context.raises + 1 })),
    renewRaise: assign({ raisedFor: raisedRequests - 1 }),
    spendRaise: assign(({ context }) => ({ raisedFor: context.raisedFor - 1 })),
    noteRefusal: assign((_, refusal: string | null) => ({ refusal })),
    noteFailure: assign({ ending: failed(msg`dsh ended the turn with an error.`) }),
    conclude: assign({ ending: completed(msg`The turn has ended.`) }),
  },
})
