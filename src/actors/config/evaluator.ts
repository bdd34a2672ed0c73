import * as z from 'zod'
import { directionSchema } from '../../machines/measuring/direction.ts'
import { parserSchema } from '../../machines/measuring/metric.ts'
import { argumentSchema, millisecondsSchema, positiveSchema, repositoryPathSchema } from './value-types.ts'

const identity = z.string().optional()

const datasetSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('none') }),
  z.strictObject({ kind: z.literal('local'), files: z.array(repositoryPathSchema).min(1), identity }),
  z.strictObject({ kind: z.literal('external'), digest: z.string().min(1), identity }),
])

/** An evaluator. Only the config can define one: a model chooses among them by id. */
export const registrationSchema = z.strictObject({
  id: z.string().min(1),
  command: z.string().min(1),
  args: z.array(argumentSchema).default([]),
  cwd: repositoryPathSchema.optional(),
  environment: z.record(z.string(), argumentSchema).default({}),
  metricName: z.string().min(1),
  metricDirection: directionSchema,
  metricParserVersion: parserSchema.default('final-line-json-v1'),
  evaluatorFiles: z.array(repositoryPathSchema),
  dataset: datasetSchema.default({ kind: 'none' }),
  sandbox: z.union([z.boolean(), z.literal('always')]).optional(),
  gates: z
    .array(z.strictObject({ command: z.string().min(1), args: z.array(argumentSchema).default([]) }))
    .default([]),
  maxRepairs: z.int().min(0).default(2),
  repeats: z
    .union([z.literal('auto'), positiveSchema], { error: 'Give `auto`, or a whole number from 1.' })
    .default('auto'),
  minImprovement: z
    .union([z.number().min(0), z.string().regex(/^\d+(\.\d+)? ?%$/)], {
      error: "Give a number in the metric's units, or a share such as '2%'.",
    })
    .default(0),
  maxConfirmRuns: z
    .int()
    .min(6, 'It takes three pairs of runs to confirm anything. Give 6 or more.')
    .default(24),
  maxConfirmMs: millisecondsSchema.default(7_200_000),
  maxParallelMeasurements: positiveSchema.default(1),
})
export type Registration = z.infer<typeof registrationSchema>
