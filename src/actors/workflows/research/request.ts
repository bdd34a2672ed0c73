import * as z from 'zod'
import { msg } from '../../../machines/base/message.ts'
import { refusal } from '../../base/problems.ts'
import { budgetArguments } from '../../config/limits.ts'
import {
  atMost,
  listOf,
  modelChoiceSchema,
  objectiveSchema,
  positiveSchema,
  repositoryPathSchema,
  requestLimits,
  textSchema as text,
} from '../../config/value-types.ts'

export const researchRequestSchema = z.strictObject({
  objective: objectiveSchema.describe('What to improve, for the agent that makes each edit.'),
  run_tag: atMost(text, requestLimits.tagChars, 'characters')
    .refine(
      (tag) => Buffer.byteLength(tag) <= requestLimits.tagBytes,
      refusal(msg`It is too long for the name of a branch. Give a shorter one.`),
    )
    .describe('A new name for the run and its branch, such as "faster-parser-1".'),
  evaluator_id: text.describe('The id of an evaluator in the config.'),
  mutable_globs: listOf(repositoryPathSchema)
    .refine(
      (globs) => globs.some((glob) => !glob.startsWith('!')),
      refusal(msg`Name at least one file or glob that may change.`),
    )
    .describe("The files that may change, as globs from the repository's root."),
  max_experiments: positiveSchema.optional().describe('How many attempts to make, the baseline apart.'),
  target: z.number().optional().describe('Stop once the metric is this good.'),
  patience: positiveSchema.optional().describe('Stop after this many attempts in a row with nothing kept.'),
  ...budgetArguments,
  parallel: positiveSchema.optional().describe('How many attempts to make at once. By default, one.'),
  models: z
    .array(
      z.preprocess((choice) => (typeof choice === 'string' ? { model: choice } : choice), modelChoiceSchema),
    )
    .min(1)
    .refine(
      ({ length }) => length <= requestLimits.entries,
      refusal(msg`Give at most ${requestLimits.entries} models.`),
    )
    .optional()
    .describe("The models that take turns to propose. By default, this session's."),
  timeout_ms: positiveSchema.optional().describe('The time limit of one evaluation.'),
  constraints: listOf(atMost(z.string(), requestLimits.wordChars, 'characters'))
    .refine(
      (all) => all.join('').length <= requestLimits.objectiveChars,
      refusal(msg`Give at most ${requestLimits.objectiveChars} characters in all.`),
    )
    .optional()
    .describe('Advice for the editing agent. It is not enforced.'),
  inherit_notes: z
    .boolean()
    .optional()
    .describe("False starts without the notes of this evaluator's last run."),
  repository: text.optional().describe("A folder of the repository. By default, this session's."),
})
export type ResearchRequest = z.infer<typeof researchRequestSchema>
