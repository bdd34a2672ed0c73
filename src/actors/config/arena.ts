import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { commandLineSchema } from '../base/command-line.ts'
import { problemsIn, refusal, refuse } from '../base/problems.ts'
import { limitSettings } from './limits.ts'
import { runnerSchema } from './runner.ts'
import {
  millisecondsSchema,
  modelChoiceSchema,
  positiveSchema,
  repositoryPathSchema,
  requestLimits,
  textSchema as text,
} from './value-types.ts'

export const contestantsSchema = z
  .array(modelChoiceSchema)
  .min(2, 'A match takes two to eight contestants. The same model may enter twice.')
  .max(8, 'A match takes two to eight contestants.')

export const commandSchema = text.superRefine((line, context) => {
  for (const { message } of problemsIn(commandLineSchema.safeParse(line).error)) refuse(context, message)
})

export const checksSchema = z
  .array(
    z.strictObject({
      command: commandSchema.describe('Such as "npm test". Quotes group words. There is no shell.'),
      weight: z
        .number()
        .positive()
        .refine(
          (weight) => weight <= requestLimits.weight && weight >= 1 / requestLimits.weight,
          refusal(msg`Give a weight from ${1 / requestLimits.weight} to ${requestLimits.weight}.`),
        )
        .default(1),
    }),
  )
  .min(1, "A match needs at least one check, such as the repository's test command.")
  .refine(
    ({ length }) => length <= requestLimits.entries,
    refusal(msg`Give at most ${requestLimits.entries} checks.`),
  )

export const defaultFinalRounds = 3

/** The `arena` section of the config. */
export const arenaSettingsSchema = z.strictObject({
  contestants: contestantsSchema.optional(),
  checks: checksSchema.optional(),
  protectedGlobs: z.array(repositoryPathSchema).default([]),
  maxConcurrent: positiveSchema.default(4),
  checkTimeoutMs: millisecondsSchema.default(900_000),
  finalRounds: positiveSchema.max(20).default(defaultFinalRounds),
  countTests: z.boolean().default(true),
  runner: runnerSchema.optional(),
  maxRetries: z.int().min(0).max(5).default(1),
  ...limitSettings,
})
export type ArenaSettings = z.infer<typeof arenaSettingsSchema>
