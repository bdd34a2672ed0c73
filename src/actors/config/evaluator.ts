import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { directionSchema } from '../../machines/measuring/direction.ts'
import { parserSchema } from '../../machines/measuring/metric.ts'
import { commandLineSchema } from '../base/command-line.ts'
import { messageOf } from '../base/errors.ts'
import { refusal, refuse } from '../base/problems.ts'
import { runnerSchema } from './runner.ts'
import { argumentSchema, millisecondsSchema, positiveSchema, repositoryPathSchema } from './value-types.ts'

const identity = z.string().optional()

const datasetSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('none') }),
  z.strictObject({ kind: z.literal('local'), files: z.array(repositoryPathSchema).min(1), identity }),
  z.strictObject({ kind: z.literal('external'), digest: z.string().min(1), identity }),
])

export const gateSchema = z.strictObject({
  command: z.string().min(1),
  args: z.array(argumentSchema).default([]),
})
export type Gate = z.infer<typeof gateSchema>

export function commandOf(line: string): Gate {
  const [command = '', ...args] = commandLineSchema.parse(line)
  return { command, args }
}

const patternSchema = z
  .string()
  .min(1)
  .superRefine((pattern, context) => {
    try {
      // The empty alternative matches, and so shows how many groups there are.
      if (new RegExp(`${new RegExp(pattern).source}|`).exec('')?.length === 1)
        refuse(context, msg`Put the value in a group, as in: took (\\S+)`)
    } catch (error) {
      refuse(context, msg`${messageOf(error)}. Write a JavaScript regular expression.`)
    }
  })

const shareSchema = z.string().regex(/^\d+(\.\d+)? ?%$/)

const boundSchema = z.union([z.number(), shareSchema], {
  error: "Give a number, or a share of the baseline's value such as '110%'.",
})

const limitSchema = z
  .strictObject({ min: boundSchema.optional(), max: boundSchema.optional() })
  .refine(({ min, max }) => (min ?? max) !== undefined, refusal(msg`Give min, max or both.`))
  .refine(
    ({ min, max }) => typeof min !== 'number' || typeof max !== 'number' || min <= max,
    refusal(msg`min is above max, so nothing could be kept.`),
  )

const holdoutSchema = gateSchema.extend({
  files: z.array(
    repositoryPathSchema.refine(
      (path) => path !== '.',
      refusal(msg`Name the hold-out's own files or folders.`),
    ),
  ),
})

const screenSchema = gateSchema.extend({
  margin: z
    .union([z.number().min(0), shareSchema], {
      error: "Give a number in the metric's units, or a share such as '10%'.",
    })
    .default('10%'),
})

export type Slot = Record<string, string>

/** Two slots are the same if they have the same variables, in whatever order. */
export function slotKey(slot: Slot): string {
  return JSON.stringify(Object.entries(slot).sort(([a], [b]) => (a < b ? -1 : 1)))
}

/** An evaluator. Only a person can make one usable: a model chooses among them by id. */
export const registrationSchema = z.strictObject({
  id: z.string().min(1),
  command: z.string().min(1),
  args: z.array(argumentSchema).default([]),
  cwd: repositoryPathSchema.optional(),
  environment: z.record(z.string(), argumentSchema).default({}),
  metricName: z.string().min(1),
  metricDirection: directionSchema,
  metricParserVersion: parserSchema.default('final-line-json-v1'),
  metricPattern: patternSchema.optional(),
  metricFile: repositoryPathSchema.optional(),
  metricPath: z.string().min(1).optional(),
  metricUnit: z.string().min(1).optional(),
  evaluatorFiles: z.array(repositoryPathSchema),
  dataset: datasetSchema.default({ kind: 'none' }),
  sandbox: z.union([z.boolean(), z.literal('always')]).optional(),
  gates: z.array(gateSchema).default([]),
  limits: z.record(z.string().min(1), limitSchema).optional(),
  holdout: holdoutSchema.optional(),
  screen: screenSchema.optional(),
  maxEvaluations: z.int().min(0).optional(),
  maxRepairs: z.int().min(0).default(2),
  repeats: z
    .union([z.literal('auto'), positiveSchema], { error: 'Give `auto`, or a whole number from 1.' })
    .default('auto'),
  minImprovement: z
    .union([z.number().min(0), shareSchema], {
      error: "Give a number in the metric's units, or a share such as '2%'.",
    })
    .default(0),
  maxConfirmRuns: z
    .int()
    .min(6, 'It takes three pairs of runs to confirm anything. Give 6 or more.')
    .default(24),
  maxConfirmMs: millisecondsSchema.default(7_200_000),
  maxParallelMeasurements: positiveSchema.default(1),
  slots: z
    .array(z.record(z.string(), argumentSchema))
    .min(1)
    .refine(
      (slots) => new Set(slots.map(slotKey)).size === slots.length,
      refusal(msg`Two slots have the same variables, so they would be the same slot.`),
    )
    .optional(),
  runner: runnerSchema.optional(),
})
export type Registration = z.infer<typeof registrationSchema>

/** The caps on a confirmation, as a person gave them for one run. */
export const capsSchema = z.object({
  maxConfirmRuns: registrationSchema.shape.maxConfirmRuns.unwrap().optional(),
  maxConfirmMs: millisecondsSchema.optional(),
})
export type Caps = z.infer<typeof capsSchema>
