import { compareRequestSchema } from '../../../actors/workflows/compare/request.ts'
import type { RunTool } from '../contract.ts'

export const compareTool: RunTool = {
  name: 'compare',
  describe: () =>
    'Measures two git commits side by side with an evaluator, and says whether the candidate is improved, worse or shows no gain. ' +
    'It uses no model and changes no file. A new comparison needs evaluator_id and base.',
  requestSchema: compareRequestSchema,
}
