import type { Context } from '@deepseek-ai/cordis'
import { createUserMessage, type ReasoningEffortId } from '@deepseek-ai/dsh-llm'
import { messageOf } from '../../actors/base/errors.ts'
import type { Completion, Models, Route } from '../../actors/base/ports.ts'
import { usageOf } from '../compat/messages.ts'
import { requireService, serviceFor } from '../compat/services.ts'

/** Room for thinking and a page of answer. */
const mostTokens = 16_000

export function dshModels(ctx: Context, price: Models['price']): Models {
  return {
    price,
    providers: () =>
      serviceFor(ctx, 'provider list')
        ?.listProviders()
        .map(({ id }) => id) ?? [],
    efforts: async (route) => (await infoOf(ctx, route)).reasoning?.efforts.map(({ id }) => id) ?? [],
    defaultEffort: async (route) => (await infoOf(ctx, route)).reasoning?.defaultEffort,
    complete: (route, prompt, signal) =>
      complete(ctx, route, prompt, signal).catch((error: unknown) => ({ text: '', error: messageOf(error) })),
  }
}

type ModelInfo = Awaited<ReturnType<Context['llm']['resolveModelInfo']>>

async function infoOf(ctx: Context, { provider, model }: Route): Promise<Partial<ModelInfo>> {
  return (await serviceFor(ctx, 'thinking effort')?.resolveModelInfo(provider, model)) ?? {}
}

async function complete(
  ctx: Context,
  { provider, model, effort }: Route,
  prompt: string,
  signal: AbortSignal,
): Promise<Completion> {
  const { defaultMaxTokens = mostTokens } = await infoOf(ctx, { provider, model })
  const completion: Completion = { text: '' }
  const chunks = requireService(ctx, 'advisor').stream({
    provider,
    model,
    ...(effort && { reasoningEffort: effort as ReasoningEffortId }),
    messages: [createUserMessage({ content: [{ type: 'text', text: prompt }], source: { kind: 'user' } })],
    maxTokens: Math.min(defaultMaxTokens, mostTokens),
    signal,
  })
  for await (const chunk of chunks) {
    if (chunk.type === 'text-delta') completion.text += chunk.text
    if (chunk.type === 'usage') completion.usage = usageOf(chunk.usage)
    if (chunk.type === 'finish' && chunk.reason.kind === 'max-tokens')
      completion.error = 'MAX_TOKENS: The reply was cut off.'
    if (chunk.type === 'finish' && 'failure' in chunk.reason)
      completion.error = `${chunk.reason.failure.code}: ${chunk.reason.failure.message}`
  }
  return completion
}
