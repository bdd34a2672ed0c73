import * as z from 'zod'
import { budgetArguments } from '../../config/limits.ts'
import { positiveSchema, textSchema as text } from '../../config/value-types.ts'

export const compareRequestSchema = z.strictObject({
  evaluator_id: text.describe(
    "An evaluator's id. Or a research run's id, and then base and candidate may be the numbers of its attempts, with 0 for its baseline.",
  ),
  base: text.describe('A branch, a tag or a commit, such as "main".'),
  candidate: text.optional().describe('Another. By default, the working tree with its uncommitted work.'),
  timeout_ms: positiveSchema.optional().describe('The time limit of one evaluation.'),
  max_minutes: budgetArguments.max_minutes,
  repository: text.optional().describe("A folder of the repository. By default, this session's."),
})
export type CompareRequest = z.infer<typeof compareRequestSchema>
