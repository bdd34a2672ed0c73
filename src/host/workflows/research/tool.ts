import type { ResearchSettings } from '../../../actors/config/research.ts'
import { researchRequestSchema } from '../../../actors/workflows/research/request.ts'
import type { RunTool } from '../contract.ts'

export const autoresearchTool: RunTool = {
  name: 'autoresearch',
  describe: ({ research }) => describe(research),
  requestSchema: researchRequestSchema,
}

function describe({
  evaluatorRegistrations,
  defaultMaxExperiments,
  maxExperiments,
}: ResearchSettings): string {
  const evaluators = evaluatorRegistrations.map(
    ({ id, metricDirection, metricName }) => `${id} (${metricDirection} ${metricName})`,
  )
  return [
    'Improves one metric of a git repository. A child agent edits the allowed files in a separate worktree, the host',
    'measures each edit, and only improvements are kept. The working tree is not changed: a person applies the result.',
    'A new run needs objective, run_tag, evaluator_id and mutable_globs.',
    `It makes ${defaultMaxExperiments} attempts by default, and at most ${maxExperiments}.`,
    `Evaluators in the config: ${evaluators.join(', ') || 'none'}.`,
    "The repository's troupe.yml or Troupe's page may have others. An unknown evaluator_id is answered with them all.",
    'If none fits, make one with draft_evaluator.',
  ].join(' ')
}
