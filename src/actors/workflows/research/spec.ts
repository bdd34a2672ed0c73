import { z } from 'zod'
import { priceSchema } from '../../../machines/base/prices.ts'
import { newResearchContext, type ResearchContext } from '../../../machines/research/run.ts'
import { routeSchema } from '../../base/ports.ts'
import { measuredSpecSchema } from '../../work/measuring/spec.ts'

const researchSpecSchema = measuredSpecSchema.extend({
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
