// When a research run stops.
import * as z from 'zod'
import { counted } from '../base/amounts.ts'
import { messageSchema, msg } from '../base/message.ts'
import { completed, endingSchema, failed, type Ending } from '../lifecycle/ending.ts'
import { endingAt, reachedCeiling, spendSchema, type Spend } from '../lifecycle/spend.ts'
import { directionSchema, gainOf } from '../measuring/direction.ts'

export const policySchema = z.object({
  direction: directionSchema,
  maxExperiments: z.number(),
  target: z.number().nullable(),
  patience: z.number().nullable(),
  parallel: z.number(),
})
export type Policy = z.infer<typeof policySchema>

const attemptStartSchema = z.object({
  number: z.number(),
  /** Attempts that run at once have a lane each, which names their worktree. */
  lane: z.number(),
})
export type AttemptStart = z.infer<typeof attemptStartSchema>

/** A summary of the run's records, of the same size after any number of attempts. */
export const progressSchema = z.object({
  /** Those that have ended. */
  attempts: z.number(),
  open: z.array(attemptStartSchema),
  sinceKeep: z.number(),
  /** The value that the best is confirmed to reach. Null if noise leaves that open. */
  assured: z.number().nullable(),
  used: spendSchema,
  /** The provider's failures in the latest attempts, with none between them that worked. */
  outage: z.object({ attempts: z.number(), message: messageSchema }),
  /** Set while nothing is kept, if the evaluator did not notice that the mutable files were spoiled. */
  warning: messageSchema.nullable().default(null),
  /** The pause for a run in which no attempt could be kept as things stand. */
  obstacle: endingSchema.nullable().default(null),
})
export type Progress = z.infer<typeof progressSchema>

const outageLimit = 3
const unnoticedLimit = 3

/**
 * Why no new attempt may start. `excusedAttempts` had been made when the run last paused itself:
 * they do not count again.
 */
export function reasonToStop(
  policy: Policy,
  ceiling: Spend,
  standing: Progress,
  excusedAttempts: number,
): Ending | null {
  const { attempts, open, sinceKeep, assured, used, outage, warning, obstacle } = standing
  const { target, direction, maxExperiments, patience } = policy
  if (target !== null && assured !== null && gainOf(assured, target, direction) >= 0)
    return completed(msg`It reached the target of ${target}.`, 'target')
  const reached = reachedCeiling(used, ceiling)
  if (reached !== undefined) return endingAt(reached)
  if (Math.min(outage.attempts, attempts - excusedAttempts) >= outageLimit) {
    return {
      status: 'paused',
      by: 'troupe',
      reason: msg`${outageLimit} attempts in a row failed for the same kind of reason. ${outage.message}`,
      remedy: msg`Check that the model exists and takes such requests, then resume the run.`,
    }
  }
  if (attempts >= maxExperiments && attempts > 0 && outage.attempts >= attempts)
    return failed(
      msg`No proposer could work. ${outage.message}`,
      msg`Fix the cause, then extend the run or start a new one.`,
    )
  if (attempts + open.length >= maxExperiments)
    return completed(msg`It made ${counted(attempts, 'attempt')}, as asked.`, 'max_experiments')
  if (obstacle !== null) return obstacle
  // It pauses once. A person who resumes it has seen the warning.
  if (warning !== null && attempts >= unnoticedLimit && excusedAttempts < unnoticedLimit) {
    return {
      status: 'paused',
      by: 'troupe',
      reason: msg`${counted(attempts, 'attempt')} kept nothing. ${warning}`,
      remedy: msg`Make the evaluator load the code from its working directory, as PYTHONPATH=src does, and start a new run. If it does so already, resume this one.`,
    }
  }
  if (patience === null || sinceKeep < patience) return null
  return completed(msg`It kept nothing in ${counted(sinceKeep, 'attempt')} in a row (patience).`, 'patience')
}

/** For any other reason, the attempts under way may finish: they are paid for. */
export function endsOpenAttempts({ limit }: Ending): boolean {
  return limit === 'target' || limit === 'max_minutes'
}
