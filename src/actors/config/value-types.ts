import { posix } from 'node:path'
import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { refuse } from '../base/problems.ts'

export const positiveSchema = z.int().min(1)

/** A longer delay would make Node's timers fire at once. */
export const millisecondsSchema = positiveSchema.max(2 ** 31 - 1)

/** YAML reads `5` and `true` as a number and a boolean, but a command takes them as text. */
export const argumentSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String)

/** The most that a request may hold. Each is far above what people bring. */
export const requestLimits = {
  objectiveChars: 100_000,
  tagChars: 100,
  tagBytes: 200,
  wordChars: 10_000,
  entries: 200,
  weight: 1e6,
}

/** A refinement, so that the schema which a model is given stays as it was released. */
export function atMost<Schema extends z.ZodType<{ length: number }>>(
  schema: Schema,
  most: number,
  unit: 'characters' | 'entries',
): Schema {
  return schema.refine(({ length }) => length <= most, {
    error: ({ input }) => `It has ${(input as { length: number }).length} ${unit}. Give at most ${most}.`,
    params: {
      coded: unit === 'entries' ? msg`Give at most ${most} entries.` : msg`Give at most ${most} characters.`,
    },
    abort: true,
  })
}

export const textSchema = atMost(z.string().trim().min(1), requestLimits.wordChars, 'characters')

export const objectiveSchema = atMost(z.string().trim().min(1), requestLimits.objectiveChars, 'characters')

/** A model may send one string where a list is asked for. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? [value] : value),
    atMost(z.array(item), requestLimits.entries, 'entries'),
  )
}

export const modelChoiceSchema = z.strictObject({
  model: textSchema,
  provider: textSchema.optional().describe("By default, this session's."),
  effort: textSchema.optional().describe('A thinking effort that the model supports.'),
})
export type ModelChoice = z.infer<typeof modelChoiceSchema>

/** A path or a glob from the repository's root. */
export const repositoryPathSchema = atMost(z.string().min(1), requestLimits.wordChars, 'characters')
  .transform((path) => posix.normalize(path).replace(/(?<=.)\/$/, ''))
  .superRefine((path, context) => {
    if (/^(\/|[A-Za-z]:|\.\.(\/|$))/.test(path))
      refuse(
        context,
        msg`${JSON.stringify(path)} is outside the repository. Write it relative to the repository's root.`,
      )
  })
