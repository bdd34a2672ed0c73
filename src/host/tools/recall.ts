import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import { recall, recallRequestSchema } from '../../actors/turn/recall.ts'
import type { TroupeService } from '../service/service.ts'
import { textTool } from './define.ts'

export function recallTool(service: TroupeService): ToolDefinition {
  return textTool({
    name: 'recall',
    description:
      'Bring back, word for word, earlier steps of this session that a checkpoint has archived. Give ids from the checkpoint, or a query.',
    schema: recallRequestSchema,
    execute: async (request, { agent }) => recall((await service.open()).store.archive, agent.id, request),
  })
}
