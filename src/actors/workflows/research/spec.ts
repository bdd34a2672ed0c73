import * as z from 'zod'
import { priceSchema } from '../../../machines/base/prices.ts'
import { present } from '../../../machines/base/present.ts'
import type { Policy } from '../../../machines/research/stopping.ts'
import { routeSchema } from '../../base/ports.ts'
import type { PricedRoute } from '../../config/limits.ts'
import { measuredSpecSchema } from '../../work/measuring/spec.ts'
import type { StoredRun } from '../contract.ts'

export const noProtection = { files: [], freed: [], packageScripts: [], tests: false }

export const researchSpecSchema = measuredSpecSchema.extend({
  tag: z.string(),
  branch: z.string(),
  mutableGlobs: z.array(z.string()),
  /** What `mutableGlobs` match, but the measurement rests on. */
  protection: z
    .object({
      /** The scripts that the evaluator, its gates and the setup run. */
      files: z.array(z.string()),
      /** Such scripts that attempts may change all the same. */
      freed: z.array(z.string()),
      packageScripts: z.array(z.string()),
      tests: z.boolean(),
    })
    .default(noProtection),
  constraints: z.array(z.string()),
  maxExperiments: z.number(),
  target: z.number().nullable(),
  patience: z.number().nullable(),
  /** The attempts that had been made when the run was last extended. */
  extendedAt: z.number(),
  parallel: z.number(),
  /** Attempts take these in turn. */
  proposers: z.array(z.object({ route: routeSchema, price: priceSchema.nullable() })),
  maxHandoffChars: z.number(),
  /** Whether it starts with the notes of the last run on its evaluator. */
  inheritsNotes: z.boolean().default(false),
})
export type ResearchSpec = z.infer<typeof researchSpecSchema>

export type ResearchRun = StoredRun<ResearchSpec>

export function policyOf({ evaluator, maxExperiments, target, patience, parallel }: ResearchSpec): Policy {
  return { direction: evaluator.direction, maxExperiments, target, patience, parallel }
}

export function proposerOf({ proposers }: ResearchSpec, number: number): PricedRoute {
  return present(proposers[(number - 1) % proposers.length])
}
