// A dsh plugin, loaded in every arm. Every model request passes it, whoever makes it.
import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions, ReasoningEffortId, StreamChunk } from '@deepseek-ai/dsh-llm'
import { usageOf } from '../../src/host/compat/messages.ts'
import type { Usage } from '../../src/machines/base/prices.ts'
import { admit, noUsage, type Meter } from './spend.ts'

export const name = 'bench-meter'
export const inject = ['llm']

export function apply(ctx: Context, meter: Meter): void {
  const { effort } = meter.plan
  ctx.on('llm/stream', (options, next) => {
    if (effort === 'default' || options.reasoningEffort === effort) return metered(meter, options, next)
    // dsh gives children and summaries the provider's default effort, whatever their session has.
    return ctx.llm.stream({ ...options, reasoningEffort: effort as ReasoningEffortId })
  })
}

async function* metered(
  meter: Meter,
  { provider, model, reasoningEffort: effort, system, messages, tools }: GenerateOptions,
  next: () => AsyncIterable<StreamChunk>,
): AsyncIterable<StreamChunk> {
  const { refusal, settle } = admit(
    meter,
    { provider, model, effort },
    JSON.stringify([system, messages, tools]).length,
  )
  if (refusal !== undefined) throw new Error(`The benchmark refused a request to ${model}: ${refusal}.`)
  let usage: Usage | undefined
  let hasAnswered = false
  for await (const chunk of next()) {
    if (chunk.type === 'usage') settle((usage = usageOf(chunk.usage)))
    // A request that fails before any answer is not billed.
    if (chunk.type === 'finish' && chunk.reason.kind === 'error')
      settle(hasAnswered ? usage : noUsage, chunk.reason.failure.code)
    hasAnswered = true
    yield chunk
  }
}
