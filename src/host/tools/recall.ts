import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import { inheritArchive } from '../../actors/turn/fork.ts'
import { recall, recallAttachments, recallRequestSchema } from '../../actors/turn/recall.ts'
import { serviceFor } from '../compat/services.ts'
import { routeOf } from '../ports/caller.ts'
import type { TroupeService } from '../service/service.ts'
import { readContext } from '../turn/conversation.ts'
import { textTool } from './define.ts'

export function recallTool(ctx: Context, service: TroupeService): ToolDefinition {
  const attachedByCall = new Map<string, ContentBlock[]>()
  const tool = textTool({
    name: 'recall',
    description:
      'Bring back, word for word, earlier steps of this session that a checkpoint has archived. Give ids from the checkpoint, or a query.',
    schema: recallRequestSchema,
    async execute(request, { agent, callId }) {
      const { store } = await service.open()
      // A forked child has no turn of Troupe's, at whose start it would have inherited.
      if (store.archive.lastId(agent.id) === 0)
        inheritArchive(store, agent.id, readContext(ctx, agent.session).exchanges)
      const text = recall(store.archive, agent.id, request)
      const attached = recallAttachments(store.archive, agent.id, request) as ContentBlock[]
      if (attached.length === 0) return text
      const shown = (await seesImages(ctx, agent))
        ? attached
        : attached.filter(({ type }) => type !== 'image')
      attachedByCall.set(`${agent.id} ${callId}`, shown)
      return shown.length < attached.length ? `${text}\n[The current model cannot be shown images.]` : text
    },
  })
  // The tool's value stays text, which is what programs that call it expect.
  return {
    ...tool,
    finalizeContent({ agent, callId }, { content, isError }) {
      const attached = attachedByCall.get(`${agent?.id} ${callId}`)
      attachedByCall.delete(`${agent?.id} ${callId}`)
      return attached === undefined || isError ? undefined : [...content, ...attached]
    },
  }
}

/** With an image in its context, every later request to a model that takes none would fail. */
async function seesImages(ctx: Context, agent: Agent): Promise<boolean> {
  const { provider, model } = routeOf(agent)
  const info = await serviceFor(ctx, 'thinking effort')?.resolveModelInfo(provider, model)
  return info?.inputModalities?.includes('image') === true
}
