import { z } from 'zod'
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
  route: routeSchema,
  maxHandoffChars: z.number(),
  evaluator: z.object({
    id: z.string(),
    metricName: z.string(),
    direction: directionSchema,
    fields: fingerprintSchema,
    /** Its files and local data, as they were in the user's checkout. */
    files: fingerprintSchema,
  }),
})
export type ResearchSpec = z.infer<typeof researchSpecSchema>

export function readResearchSpec(json: string): ResearchSpec {
  return researchSpecSchema.parse(JSON.parse(json))
}
