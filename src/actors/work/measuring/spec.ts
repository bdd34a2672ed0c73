import * as z from 'zod'
import { directionSchema } from '../../../machines/measuring/direction.ts'
import { runSpecSchema } from '../../runtime/run-spec.ts'
import { fingerprintSchema } from '../../workspace/fingerprint.ts'

/** The spec of a run that has an evaluator. */
export const measuredSpecSchema = runSpecSchema.extend({
  /** The time limit of one evaluation. */
  timeoutMs: z.number(),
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
export type MeasuredSpec = z.infer<typeof measuredSpecSchema>
