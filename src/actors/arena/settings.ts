import { z } from 'zod'
import { budgetArguments, limitSettings } from '../limits.ts'
import { commandLineSchema } from '../process/command-line.ts'
import {
  listOf,
  millisecondsSchema,
  modelChoiceSchema,
  positiveSchema,
  textSchema as text,
} from '../setting-types.ts'
import { repositoryPathSchema } from '../workspace/paths.ts'

const contestantsSchema = z
  .array(modelChoiceSchema)
  .min(2, 'A match takes two to eight contestants. The same model may enter twice.')
  .max(8, 'A match takes two to eight contestants.')

const commandSchema = text.superRefine((line, context) => {
  for (const { message } of commandLineSchema.safeParse(line).error?.issues ?? []) context.addIssue(message)
})

const checksSchema = z
  .array(
    z.strictObject({
      command: commandSchema.describe('Such as "npm test". Quotes group words. There is no shell.'),
      weight: z.number().positive().default(1),
    }),
  )
  .min(1, "A match needs at least one check, such as the repository's test command.")

/** The `arena` section of the config. */
export const arenaSettingsSchema = z.strictObject({
  contestants: contestantsSchema.optional(),
  checks: checksSchema.optional(),
  protectedGlobs: z.array(repositoryPathSchema).default([]),
  maxConcurrent: positiveSchema.default(4),
  checkTimeoutMs: millisecondsSchema.default(900_000),
  ...limitSettings,
})
export type ArenaSettings = z.infer<typeof arenaSettingsSchema>

export const matchRequestSchema = z.strictObject({
  objective: text.describe('The task, as each contestant will read it.'),
  contestants: contestantsSchema.optional().describe('Two to eight. By default, those in the config.'),
  checks: checksSchema
    .optional()
    .describe('Commands that exit with 0 when the work is right. By default, those in the config.'),
  protected_globs: listOf(repositoryPathSchema)
    .optional()
    .describe(
      'Files whose edits are set aside, besides the usual tests and runner configuration. "!glob" frees files, unless the config protects them.',
    ),
  ...budgetArguments,
  repository: text.optional().describe("A folder of the repository. By default, this session's."),
})
export type MatchRequest = z.infer<typeof matchRequestSchema>
