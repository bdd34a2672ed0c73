import { createHash } from 'node:crypto'
import { z } from 'zod'
import { parserSchema } from '../../machines/research/metric.ts'
import { directionSchema } from '../../machines/research/verdict.ts'
import { argumentSchema, millisecondsSchema, positiveSchema } from '../setting-types.ts'
import { repositoryPathSchema } from '../workspace/paths.ts'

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

export function datasetFiles({ dataset }: Registration): string[] {
  return dataset.kind === 'local' ? dataset.files : []
}

export function protectedPaths(registration: Registration): string[] {
  return [...new Set([...registration.evaluatorFiles, ...datasetFiles(registration)])]
}

/**
 * A digest of each field that decides what is measured. Runs store these in place of the registration,
 * whose arguments and environment may hold secrets.
 */
export function fieldDigests(registration: Registration): Record<string, string> {
  const {
    id: _id,
    sandbox: _sandbox,
    maxParallelMeasurements: _lanes,
    cwd = '.',
    environment,
    ...rest
  } = registration
  const fields = {
    ...rest,
    cwd,
    environment: Object.entries(environment).sort(([a], [b]) => (a < b ? -1 : 1)),
  }
  const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex')
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, digest(value)]))
}

/** Shorter values, such as the 1 of OMP_NUM_THREADS=1, would match everywhere and hide nothing. */
const shortestHidden = 6

export function hideEnvironment(text: string, { environment }: Registration): string {
  return hide(text, Object.values(environment))
}

/** The evaluator's own files are no secret: the agent can see them, and must be told if it edits one. */
export function hideArguments(text: string, registration: Registration): string {
  const files = protectedPaths(registration)
  const values = registration.args.flatMap((arg) => [arg, arg.slice(arg.indexOf('=') + 1)])
  return hide(
    text,
    values.filter((value) => !files.includes(value)),
  )
}

function hide(text: string, values: string[]): string {
  return values
    .filter((value) => value.length >= shortestHidden)
    .sort((a, b) => b.length - a.length)
    .reduce((hidden, value) => hidden.replaceAll(value, '[hidden]'), text)
}
