import * as z from 'zod'
import { directionSchema } from '../../../machines/measuring/direction.ts'
import { capsSchema, gateSchema, registrationSchema } from '../../config/evaluator.ts'
import { runSpecSchema } from '../../runtime/run-spec.ts'
import { limitedSchema } from '../../store/measurements.ts'
import { fingerprintSchema } from '../../workspace/fingerprint.ts'

/** The config's schemas tidy what they read, which cannot be undone, and need not be. */
const storedAsParsed = <Output>(schema: z.ZodType<Output>): z.ZodType<Output> =>
  z.codec(z.unknown(), z.custom<Output>(), {
    decode: (value) => schema.parse(value),
    encode: (value) => value,
  })

/** What a run stores of its evaluator, because no config holds it. */
const ownEvaluatorSchema = z.object({
  origin: z.enum(['typed', 'file', 'draft']),
  registration: storedAsParsed(registrationSchema),
  /** Those that were typed for this run, after the registration's own. */
  addedGates: storedAsParsed(z.array(gateSchema)),
  caps: capsSchema,
})
export type OwnEvaluator = Partial<z.infer<typeof ownEvaluatorSchema>>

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
    holdoutFiles: fingerprintSchema.optional(),
    /** Its arguments or the repository name the seed's variable. */
    isSeeded: z.boolean().optional(),
    /** What the limits refer to, if that is another run's baseline and not this one's base. */
    limitsBase: z.object({ ordinary: limitedSchema, holdout: limitedSchema }).optional(),
    ...ownEvaluatorSchema.partial().shape,
  }),
})
export type MeasuredSpec = z.infer<typeof measuredSpecSchema>
