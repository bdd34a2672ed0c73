import * as z from 'zod'
import { priceSchema } from '../../../machines/base/prices.ts'
import { routeSchema } from '../../base/ports.ts'
import { defaultFinalRounds } from '../../config/arena.ts'
import { runSpecSchema } from '../../runtime/run-spec.ts'
import type { StoredRun } from '../contract.ts'

export const matchSpecSchema = runSpecSchema.extend({
  contestants: z.array(z.object({ id: z.string(), route: routeSchema, price: priceSchema.nullable() })),
  checks: z.array(z.object({ command: z.string(), argv: z.array(z.string()), weight: z.number() })),
  checkTimeoutMs: z.number(),
  finalRounds: z.number().default(defaultFinalRounds),
  /** Whether a check must run the base's tests to pass. */
  countTests: z.boolean().default(true),
  sandbox: z.boolean(),
  maxConcurrent: z.number(),
  /** What contestants may not change, besides the default tests and runner configuration. */
  protection: z.object({
    /** From the user's config. The tool call's `globs` cannot override these. */
    configuredGlobs: z.array(z.string()),
    globs: z.array(z.string()),
    /**
     * The scripts that the checks run. One that git ignores is not in the base commit, and a contestant may
     * not add it.
     */
    files: z.array(z.string()),
    packageScripts: z.array(z.string()),
  }),
})
export type MatchSpec = z.infer<typeof matchSpecSchema>
export type Match = StoredRun<MatchSpec>
export type Protection = MatchSpec['protection']

/** The base's checks are stored like a contestant's, under this name. */
export const baseEntrant = 'base'

/** The round in which the base and each contestant are first checked. It decides nothing. */
export const provisionalRound = 0
