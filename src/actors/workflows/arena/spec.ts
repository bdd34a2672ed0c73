import * as z from 'zod'
import { priceSchema } from '../../../machines/base/prices.ts'
import { spendSchema } from '../../../machines/lifecycle/spend.ts'
import { routeSchema } from '../../base/ports.ts'
import { defaultFinalRounds } from '../../config/arena.ts'
import { runSpecSchema } from '../../runtime/run-spec.ts'
import { fingerprintSchema } from '../../workspace/fingerprint.ts'
import type { StoredRun } from '../contract.ts'

export const matchSpecSchema = runSpecSchema.extend({
  contestants: z.array(z.object({ id: z.string(), route: routeSchema, price: priceSchema.nullable() })),
  checks: z.array(
    z.object({
      command: z.string(),
      argv: z.array(z.string()),
      weight: z.number(),
      /** It names a hidden file, so it runs only where those are. */
      isHidden: z.boolean().optional(),
    }),
  ),
  checkTimeoutMs: z.number(),
  finalRounds: z.number().default(defaultFinalRounds),
  /** Whether a check must run the base's tests to pass. */
  countTests: z.boolean().default(true),
  maxRetries: z.number().default(0),
  /** The person's acceptance tests, as they were in the checkout. */
  hiddenFiles: fingerprintSchema.default({}),
  judge: z.object({ route: routeSchema, price: priceSchema.nullable() }).nullable().default(null),
  /** One for each round after the first. */
  extensions: z
    .array(
      z.object({
        text: z.string(),
        /** The contestant whose result all start from. With null, each goes on with its own. */
        from: z.string().nullable(),
        /** How many pieces of guidance belong to the rounds before. */
        guidance: z.number(),
        /** By contestant, in the rounds before. */
        spent: z.record(z.string(), spendSchema),
      }),
    )
    .default([]),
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

/** The round of checks in which the base and each contestant are first checked. It decides nothing. */
export const provisionalRound = 0

/** All that the contestants have been asked to do. */
export function taskOf({ objective, extensions }: MatchSpec): string {
  return [objective, ...extensions.map(({ text }) => text)].join('\n\n')
}
