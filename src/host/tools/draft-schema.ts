import * as z from 'zod'
import { commandSchema } from '../../actors/config/arena.ts'
import { limitLineSchema } from '../../actors/config/limit-lines.ts'
import { atMost, listOf, repositoryPathSchema, textSchema as text } from '../../actors/config/value-types.ts'
import { directionSchema } from '../../machines/measuring/direction.ts'

export const draftSchema = z.strictObject({
  id: atMost(text, 100, 'characters'),
  command: commandSchema.describe("The benchmark, run at the repository's root with no shell."),
  metric_name: text
    .optional()
    .describe("A number that it prints, as JSON or `name: value`. By default, the command's own time."),
  direction: directionSchema.optional().describe('By default, minimize.'),
  metric_pattern: text.optional().describe('A regular expression whose first group is the value.'),
  metric_file: repositoryPathSchema
    .optional()
    .describe('A JSON file that it writes. metric_name is then a path in it.'),
  protected_files: listOf(repositoryPathSchema)
    .optional()
    .describe("The benchmark's own files and data, which no attempt may change."),
  gates: listOf(commandSchema).optional().describe('Commands that must pass first, such as the tests.'),
  at_most: listOf(limitLineSchema)
    .optional()
    .describe('Limits on other numbers that it prints, such as "peak_mb=100".'),
  at_least: listOf(limitLineSchema).optional(),
  holdout_command: commandSchema
    .optional()
    .describe('Prints the metric on unseen data, for the final verdict.'),
  holdout_files: listOf(repositoryPathSchema).optional().describe('That data, which no proposer gets.'),
  screen_command: commandSchema.optional().describe('A quick version, which rejects the plainly bad.'),
})
export type DraftRequest = z.infer<typeof draftSchema>
