import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import { z } from 'zod'
import { requireWritingRights } from '../../actors/access.ts'
import { requireSameArguments } from '../../actors/research/admission.ts'
import { researchRequestSchema } from '../../actors/research/request.ts'
import type { ResearchSettings } from '../../actors/research/settings.ts'
import { readResearchSpec } from '../../actors/research/spec.ts'
import { parseArguments } from '../../actors/validate.ts'
import type { TroupeService } from '../service.ts'
import { textTool } from './define.ts'
import { follow, modeSchema, reachableRun } from './follow.ts'

const name = 'autoresearch'

const schema = researchRequestSchema.partial().extend({
  mode: modeSchema.optional(),
  resume_run_id: z
    .string()
    .optional()
    .describe('Resumes this run as it was started. It needs no other argument.'),
})

export function autoresearchTool(service: TroupeService): ToolDefinition {
  return textTool({
    name,
    description: describe(service.settings.research),
    schema,
    async execute({ mode, resume_run_id: id, ...request }, call) {
      const troupe = await service.open()
      const caller = service.callerOf(call.agent)
      if (!id) {
        const run = await troupe.startResearch(parseArguments(researchRequestSchema, request, name), caller)
        return follow(service, troupe, run, mode, call)
      }
      reachableRun(troupe, caller, id)
      requireWritingRights(caller)
      await requireSameArguments(readResearchSpec(troupe.catalog.row(id).spec), request, caller)
      return follow(service, troupe, await troupe.controls.resume(id, 'model'), mode, call)
    },
  })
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
    evaluators.length > 0
      ? `Evaluators: ${evaluators.join(', ')}.`
      : 'No evaluator is registered yet; a person must add one to the config.',
  ].join(' ')
}
