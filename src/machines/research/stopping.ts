// When a research run stops.
import { z } from 'zod'
import { completed, type Ending } from '../ending.ts'
import { count, reachedCeiling, spendSchema, type Spend } from '../spend.ts'
import { directionSchema, incumbentSchema, isBetter } from './verdict.ts'

export const policySchema = z.object({
  direction: directionSchema,
  maxExperiments: z.number(),
  target: z.number().nullable(),
})
export type Policy = z.infer<typeof policySchema>

/** A summary of the run's records, of the same size after any number of attempts. */
export const standingSchema = z.object({
  attempts: z.number(),
  best: incumbentSchema,
  used: spendSchema,
  /** The provider's failures in the latest attempts, with none between them that worked. */
  outage: z.object({ attempts: z.number(), message: z.string() }),
})
export type Standing = z.infer<typeof standingSchema>

export const outageLimit = 3

/** `excusedAttempts` had been made when the run last paused for its provider: they do not count again. */
export function reasonToStop(
  policy: Policy,
  ceiling: Spend,
  standing: Standing,
  excusedAttempts: number,
): Ending | null {
  const { attempts, best, used, outage } = standing
  if (policy.target !== null && !isBetter(policy.target, best.metric, policy.direction)) {
    return completed(`It reached the target of ${policy.target}.`)
  }
  const providerIsDown = Math.min(outage.attempts, attempts - excusedAttempts) >= outageLimit
  if (providerIsDown) {
    return {
      status: 'paused',
      by: 'troupe',
      reason: `${outageLimit} attempts in a row failed for the same kind of reason. ${outage.message}`,
      remedy: "Check the provider's key, balance and status, then resume the run.",
    }
  }
  if (attempts >= policy.maxExperiments) return completed(`It made ${count(attempts, 'attempt')}, as asked.`)
  const reached = reachedCeiling(used, ceiling)
  return reached === undefined ? null : completed(`It reached its ${reached}.`)
}
