import { z } from 'zod'
import { priceSchema } from '../../machines/prices.ts'
import { newResearchContext, type ResearchContext } from '../../machines/research/run.ts'
import { directionSchema } from '../../machines/research/verdict.ts'
import { routeSchema } from '../ports.ts'
import { runSpecSchema } from '../run-spec.ts'
import { fingerprintSchema } from '../workspace/fingerprint.ts'

const researchSpecSchema = runSpecSchema.extend({
  tag: z.string(),
  branch: z.string(),
  mutableGlobs: z.array(z.string()),
  constraints: z.array(z.string()),
  maxExperiments: z.number(),
  target: z.number().nullable(),
  timeoutMs: z.number(),
  patience: z.number().nullable(),
  /** The attempts that had been made when the run was last extended. */
  extendedAt: z.number(),
  parallel: z.number(),
  /** Attempts take these in turn. */
  proposers: z.array(z.object({ route: routeSchema, price: priceSchema.nullable() })),
  maxHandoffChars: z.number(),
  evaluator: z.object({
    id: z.string(),
    metricName: z.string(),
    direction: directionSchema,
    /** The registration says so, without waiting for two measurements to differ. */
    isKnownNoisy: z.boolean(),
    fields: fingerprintSchema,
    /** Its files and local data, as they were in the user's checkout. */
    files: fingerprintSchema,
  }),
})
export type ResearchSpec = z.infer<typeof researchSpecSchema>

export function readResearchSpec(json: string): ResearchSpec {
  return researchSpecSchema.parse(JSON.parse(json))
}

export function contextOf({
  evaluator,
  maxExperiments,
  target,
  patience,
  parallel,
  ceilings,
}: ResearchSpec): ResearchContext {
  return newResearchContext(
    { direction: evaluator.direction, maxExperiments, target, patience, parallel },
    ceilings.run,
  )
}
