import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import type { TroupeService } from '../service/service.ts'
import { textTool } from './define.ts'
import { draftSchema } from './draft-schema.ts'
import { starterFor } from './starter.ts'

const name = 'draft_evaluator'

export function draftEvaluatorTool(service: TroupeService): ToolDefinition {
  return textTool({
    name,
    description:
      "Drafts an evaluator for autoresearch or compare in this session's repository, and tries it in the sandbox to give its value, noise and time. " +
      'Write a benchmark first if there is none. The person is asked to approve the draft when a run first uses it.',
    schema: draftSchema,
    async execute(request, call) {
      const { draftEvaluator } = await import('./drafting.ts')
      return draftEvaluator(await service.open(), request, starterFor(service, name, call), call.signal)
    },
  })
}
