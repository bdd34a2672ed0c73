import type { Context } from '@deepseek-ai/cordis'
import type { Agent, AgentHandle } from '@deepseek-ai/dsh-agent'
import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type { SessionEvent, SessionId, TurnEndReason } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-tools'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { Agents, AgentTask, AgentTurn } from '../../actors/base/ports.ts'
import type { ProviderFailure } from '../../machines/lifecycle/waiting.ts'
import { deliver } from '../compat/input.ts'
import { textOf, usageOf, withNotes } from '../compat/messages.ts'
import { pinRoute } from '../compat/selection.ts'
import { requireService, serviceFor } from '../compat/services.ts'
import { setShellVariables } from '../compat/shell-variables.ts'
import { trimPrompt } from '../compat/prompt.ts'
import { textTool, type Call } from '../tools/define.ts'
import { actionLine } from './actions.ts'

const readingTools = ['read', 'read_image', 'glob', 'grep']

/** File and shell tools. This is an allowlist, so every tool that delegates or starts runs is excluded. */
const workingTools = [
  ...readingTools,
  'write',
  'edit',
  'apply_patch',
  'str_replace_editor',
  'bash',
  'pwsh',
  'job_list',
  'job_output',
  'job_kill',
  'todo_write',
]

export function dshAgents(ctx: Context): Agents {
  return {
    async run(task) {
      requireService(ctx, 'tool limits')
      const handle = await openAgent(ctx, task)
      if (handle === undefined) return { end: 'sessionLost', message: '' }
      try {
        const { isOneOfMany = false, resume, prompt, cwd } = task
        trimPrompt(handle.agent, confine(handle.agent, task), isOneOfMany)
        setShellVariables(handle.agent, task.env)
        const namesFolder = isOneOfMany && !resume
        return await runTurn(handle.agent, {
          ...task,
          prompt: namesFolder ? `${prompt}\nYour working directory is ${cwd}` : prompt,
        })
      } finally {
        await handle.dispose()
      }
    },
  }
}

async function openAgent(
  ctx: Context,
  { sessionId, resume, cwd, route, rights }: AgentTask,
): Promise<AgentHandle | undefined> {
  const options = {
    agentOptions: {
      provider: route.provider,
      model: route.model,
      ...(route.maxTokens && { maxTokens: route.maxTokens }),
    },
    async setup(agentCtx: Context): Promise<void> {
      await serviceFor(ctx, 'presets')?.mount(agentCtx, rights.preset)
    },
  }
  // Any failure to resume counts as a lost session: dsh may have been killed before it saved one. Other
  // faults will recur when a new session is created.
  if (resume)
    return serviceFor(ctx, 'resumed agents')
      ?.resume({ ...options, resumeSessionId: sessionId as SessionId })
      .catch(() => undefined)
  return requireService(ctx, 'child agents').create({
    ...options,
    sessionId: sessionId as SessionId,
    // Without `origin`, the child would be listed as one of the person's own sessions.
    meta: {
      cwd,
      origin: 'subagent',
      delegationDepth: 1,
      ...(rights.preset && { agentPreset: rights.preset }),
    },
  })
}

/** Returns the names of the tools that it keeps. */
function confine(agent: Agent, { rights, isOneOfMany }: AgentTask): string[] {
  agent.session.append('sandbox/mode', { mode: rights.sandboxMode, source: 'delegation' })
  // Nobody is there to approve: a request would hang.
  agent.session.append('approval/policy', { policy: 'never', source: 'delegation' })
  const { tools } = agent.ctx
  const has = (name: string): boolean => tools.get(name, agent) !== undefined
  const spare = isOneOfMany ? ['todo_write', ...(has('edit') ? ['str_replace_editor'] : [])] : []
  const allow = (rights.sandboxMode === 'read-only' ? readingTools : workingTools).filter(
    (name) => has(name) && !spare.includes(name),
  )
  tools.restrict({ allow })
  return allow
}

async function runTurn(
  agent: Agent,
  {
    cwd,
    route,
    prompt,
    mayRequest,
    mayRetry,
    reminder,
    onUsage,
    onProse,
    onAction,
    tools = [],
    signal,
  }: AgentTask,
): Promise<AgentTurn> {
  let message = ''
  let reason: TurnEndReason | undefined
  let fault: { error: unknown } | undefined
  const stop = (): void => agent.cancel({ kind: 'parent' })

  /**
   * Saves an error from Troupe's callbacks to rethrow later. dsh would swallow it, or blame it on the
   * provider.
   */
  function bookkeeping<Result>(work: () => Result): Result | undefined {
    try {
      return work()
    } catch (error) {
      fault = { error }
      return undefined
    }
  }

  function observe(event: SessionEvent): void {
    if (event.type === 'turn/end') reason = event.data.reason
    if (event.type !== 'assistant/message') return
    const { usage, message: reply } = event.data
    const prose = textOf(reply.content)
    message = prose || message
    if (prose !== '') bookkeeping(() => onProse?.(prose))
    if (usage !== undefined) bookkeeping(() => onUsage(usageOf(usage)))
  }

  for (const tool of tools) {
    const execute = (args: unknown, call: Call): Promise<string> =>
      tool.execute(args, call.signal).catch((error: unknown) => {
        if (!call.signal.aborted && !signal.aborted) fault = { error }
        throw error
      })
    agent.ctx.tools.register(textTool({ ...tool, execute }))
  }
  agent.ctx.on('session/event', (session, event) => {
    if (session.id === agent.id) observe(event)
  })
  agent.ctx.on('tools/pre-execute', (call, next) => {
    if (call.agent?.id === agent.id) onAction?.(actionLine(call.name, call.arguments, cwd))
    return next()
  })
  agent.ctx.on('tools/result', (call, { isError }) => {
    if (call.agent?.id === agent.id && isError) tools.find(({ name }) => name === call.name)?.onFailedCall?.()
  })
  agent.ctx.on('agent/pre-step', async (_, next) => {
    const decision = await next()
    if (decision.kind === 'reject') return decision
    if (fault !== undefined || !bookkeeping(mayRequest)) return { kind: 'reject' }
    return withNotes(decision, agent.session, [bookkeeping(() => reminder?.()) ?? []].flat())
  })
  // Before dsh's own retries, which give up within seconds and are charged to the agent's time.
  agent.ctx.on(
    'agent/request-error',
    async ({ failure }, next) => ((await mayRetry?.(failureOf(failure))) ? { kind: 'retry' } : next()),
    { prepend: true },
  )
  pinRoute(agent, route)

  if (signal.aborted) return { end: 'stopped', message }
  signal.addEventListener('abort', stop)
  try {
    if (deliver(agent, 'followup', prompt)) await agent.whenIdle()
  } finally {
    signal.removeEventListener('abort', stop)
  }
  if (fault !== undefined) throw fault.error
  return { message, ...endOf(reason, signal) }
}

function endOf(reason: TurnEndReason | undefined, signal: AbortSignal): Omit<AgentTurn, 'message'> {
  if (reason?.kind === 'completed') return { end: 'finished' }
  if (reason?.kind === 'max-tokens') return { end: 'truncated' }
  if (reason?.kind === 'error') return { end: 'providerFailed', failure: failureOf(reason.error) }
  if (reason?.kind === 'blocked' || signal.aborted) return { end: 'stopped' }
  return { end: 'hostStopping' }
}

function failureOf({ code, message, status, providerRetryAfterMs }: LlmFailure): ProviderFailure {
  return { code, message, status, retryAfterMs: providerRetryAfterMs }
}
