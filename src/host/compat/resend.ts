// Sends a request again as dsh would have sent it, if a provider refused it after Troupe had changed it. On older
// hosts a retry builds the request anew. Newer ones keep a step's selection across retries, so there the second
// request takes the place of the first one's stream.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { GenerateOptions, LlmFailure, StreamChunk } from '@deepseek-ai/dsh-llm'
import { isWorthRetrying } from '../../machines/lifecycle/waiting.ts'
import { safely } from '../turn/safely.ts'
import { selectorOf, withSelection, type Selection, type Steering } from './selection.ts'

/** dsh has its own answer to an outage, a bad reply, a full context and too many images. */
function isRefusal(failure: LlmFailure): boolean {
  return (
    !isWorthRetrying(failure, 0) && !/^(?:CONTEXT_WINDOW_EXCEEDED|IMAGE_OFFLOAD_REQUIRED)$/.test(failure.code)
  )
}

export function resendRefused(ctx: Context, { withdraw }: Steering): void {
  async function unchanged(
    agent: Agent,
    sent: Selection,
    failure: LlmFailure,
  ): Promise<Selection | undefined> {
    return isRefusal(failure) ? safely(() => withdraw(agent, sent, failure)) : undefined
  }

  async function* resending(
    agent: Agent,
    options: GenerateOptions,
    chunks: AsyncIterable<StreamChunk>,
  ): AsyncIterable<StreamChunk> {
    let hasBegun = false
    for await (const chunk of chunks) {
      const failure = chunk.type === 'finish' && chunk.reason.kind === 'error' && chunk.reason.failure
      const own = failure && !hasBegun ? await unchanged(agent, options, failure) : undefined
      if (own !== undefined) {
        selectorOf(agent)?.select(own)
        yield* ctx.llm.stream(withSelection(options, own))
        return
      }
      hasBegun ||= chunk.type !== 'usage'
      yield chunk
    }
  }

  ctx.on(
    'agent/request-error',
    async ({ agent, failure }, next) => {
      const sent = selectorOf(agent) ? undefined : agent.session.requestHeader()?.config
      return sent && (await unchanged(agent, sent, failure)) ? { kind: 'retry' } : next()
    },
    { prepend: true },
  )
  ctx.on('llm/stream', (options, next) => {
    const agent = options.purpose === undefined && options.sessionId && ctx.agents.get(options.sessionId)
    return agent && selectorOf(agent) ? resending(agent, options, next()) : next()
  })
}
