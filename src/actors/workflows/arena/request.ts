import * as z from 'zod'
import { msg } from '../../../machines/base/message.ts'
import { refusal } from '../../base/problems.ts'
import { checksSchema, contestantsSchema } from '../../config/arena.ts'
import { budgetArguments } from '../../config/limits.ts'
import {
  listOf,
  modelChoiceSchema,
  objectiveSchema,
  repositoryPathSchema,
  textSchema as text,
} from '../../config/value-types.ts'

export const matchRequestSchema = z.strictObject({
  objective: objectiveSchema.describe('The task, as each contestant will read it.'),
  contestants: contestantsSchema.optional().describe('Two to eight. By default, those in the config.'),
  checks: checksSchema
    .optional()
    .describe('Commands that exit with 0 when the work is right. By default, those in the config.'),
  protected_globs: listOf(repositoryPathSchema)
    .optional()
    .describe(
      'Files whose edits are set aside, besides the usual tests and runner configuration. "!glob" frees files, unless the config protects them.',
    ),
  hidden_files: listOf(
    repositoryPathSchema.refine((path) => path !== '.', refusal(msg`Name the tests' own files or folders.`)),
  )
    .optional()
    .describe(
      'Test files or folders in the checkout that no contestant sees. The final checks run with them.',
    ),
  judge: z
    .union([text, modelChoiceSchema])
    .optional()
    .describe('A model to ask about contestants that no test can part. Only if the person wants one.'),
  ...budgetArguments,
  repository: text.optional().describe("A folder of the repository. By default, this session's."),
})
export type MatchRequest = z.infer<typeof matchRequestSchema>
