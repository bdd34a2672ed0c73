// Sends a request again as dsh would have sent it, if it failed after Troupe had changed it. On older hosts a
// retry builds the request anew. Newer ones keep a step's selection across retries, so there each retry is
// redirected as it is sent.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import { causeOf, isWorthRetrying } from '../../machines/lifecycle/waiting.ts'
import { safely } from '../turn/safely.ts'
import { isSame, selectorOf, withSelection, type Selection, type Steering } from './selection.ts'

/** dsh has its own answer to an outage, a bad reply, a full context and too many images. */
function isForDsh(failure: LlmFailure): boolean {
  return (
    isWorthRetrying(failure, 0) || /^(?:CONTEXT_WINDOW_EXCEEDED|IMAGE_OFFLOAD_REQUIRED)$/.test(failure.code)
  )
}

export function resendFailed(ctx: Context, { withdraw }: Steering): void {
  const redirects = new WeakMap<Agent, Selection>()

  ctx.on(
    'agent/request-error',
    async ({ agent, failure }, next) => {
      const isDshFirst = isForDsh(failure)
      const action = isDshFirst ? await next() : undefined
      if (action?.kind === 'retry') return action

      const sent = agent.session.requestHeader()?.config
      const isRefused = !isDshFirst && causeOf(failure) === 'request'
      const own = sent && (await safely(() => withdraw(agent, sent, { message: failure.message, isRefused })))
      if (own === undefined) return isDshFirst ? action : next()
      const selector = selectorOf(agent)
      selector?.select(own)
      if (selector !== undefined) redirects.set(agent, own)
      return { kind: 'retry' }
    },
    { prepend: true },
  )
  ctx.on('llm/stream', (options, next) => {
    const agent = options.purpose === undefined && options.sessionId && ctx.agents.get(options.sessionId)
    const own = agent ? redirects.get(agent) : undefined
    return own === undefined || isSame(own, options) ? next() : ctx.llm.stream(withSelection(options, own))
  })
  ctx.on('agent/pre-step', ({ agent }, next) => {
    redirects.delete(agent)
    return next()
  })
}
