import * as z from 'zod'
import { priceSchema } from '../../../machines/base/prices.ts'
import type { Policy } from '../../../machines/research/stopping.ts'
import { routeSchema } from '../../base/ports.ts'
import { measuredSpecSchema } from '../../work/measuring/spec.ts'
import type { StoredRun } from '../contract.ts'

export const researchSpecSchema = measuredSpecSchema.extend({
  tag: z.string(),
  branch: z.string(),
  mutableGlobs: z.array(z.string()),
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
})
export type ResearchSpec = z.infer<typeof researchSpecSchema>

export type ResearchRun = StoredRun<ResearchSpec>

export function policyOf({ evaluator, maxExperiments, target, patience, parallel }: ResearchSpec): Policy {
  return { direction: evaluator.direction, maxExperiments, target, patience, parallel }
}
