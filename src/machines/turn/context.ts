import * as z from 'zod'
import { msg } from '../base/message.ts'
import { planSchema } from '../judge/questions.ts'
import { lifecycleSchema, newLifecycle } from '../lifecycle/states.ts'
import { troubleSchema } from './evidence.ts'
import { featuresSchema } from './features.ts'
import { loadSchema, nextLook, pressureRulesSchema, type Load } from './pressure.ts'
import { reviewSchema, type Review } from './review.ts'
import { shrinkPlanSchema } from './shrink.ts'

export const turnVersion = 5

const rulesSchema = pressureRulesSchema.extend({
  features: featuresSchema,
  reviewRounds: z.number(),
  advisorMaxConsults: z.number(),
})
export type TurnRules = z.infer<typeof rulesSchema>

export const turnContextSchema = lifecycleSchema.extend({
  rules: rulesSchema,
  load: loadSchema,
  lookAgainAt: z.number(),
  /** The latest tool results are large, and can be compacted once the agent has seen them. */
  hasBulkyTail: z.boolean(),
  shrink: shrinkPlanSchema.nullable(),
  plan: planSchema.nullable(),
  /** How many more requests keep the raised effort. */
  raisedFor: z.number(),
  raises: z.number(),
  trouble: troubleSchema.nullable(),
  consults: z.number(),
  rounds: z.number(),
  review: reviewSchema.nullable(),
  /** What came of the review that a person asked for in this turn, even if that was no verdict. */
  askedReview: reviewSchema.nullable().default(null),
  /**
   * A tool that may write has run since the last review, or since a diff last showed that none was needed.
   */
  hasWritten: z.boolean(),
  /** Why the latest delegation was refused. */
  refusal: z.string().nullable(),
})
export type TurnContext = z.infer<typeof turnContextSchema>

/**
 * `earlier` is the context that the session's last turn left. What that turn spent carries over only within
 * the same task.
 */
export function newTurnContext(
  rules: TurnRules,
  load: Load,
  earlier?: { context: TurnContext; isSameTask: boolean },
): TurnContext {
  const spent = earlier?.isSameTask ? earlier.context : undefined
  return {
    ...newLifecycle('turn'),
    rules,
    load,
    lookAgainAt: Math.min(earlier?.context.lookAgainAt ?? 0, nextLook(load, rules)),
    hasBulkyTail: false,
    shrink: null,
    plan: earlier?.context.plan ?? null,
    raisedFor: 0,
    raises: 0,
    trouble: null,
    consults: spent?.consults ?? 0,
    rounds: spent?.rounds ?? 0,
    review: spent ? standingReview(spent) : null,
    askedReview: null,
    hasWritten: false,
    refusal: null,
  }
}

/**
 * The review as it applies now. An LGTM lapses if a tool may have written since and the files were not diffed
 * again.
 */
export function standingReview({ review, hasWritten }: TurnContext): Review | null {
  return review?.status === 'lgtm' && hasWritten
    ? { ...review, status: 'notReviewed', reason: msg`The files may have changed since the last review.` }
    : review
}

/** Even with no reviewer, a change outdates the verdict of a review on demand. */
export function watchesChanges({ rules, review }: TurnContext): boolean {
  return rules.features.review || rules.features.advisor || review !== null
}
