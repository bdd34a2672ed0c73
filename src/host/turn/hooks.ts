// Where Troupe joins dsh's agent loop.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Session, SessionEvent, UserMessage } from '@deepseek-ai/dsh-session'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { Task } from '../../actors/turn/task.ts'
import { english } from '../../machines/base/message.ts'
import { onRatings } from '../compat/feedback.ts'
import { textOf, usageOf, withNotes } from '../compat/messages.ts'
import { resendFailed } from '../compat/resend.ts'
import { steerRequests } from '../compat/selection.ts'
import { serviceFor } from '../compat/services.ts'
import { isStopped } from '../compat/tools.ts'
import { routeOf } from '../ports/caller.ts'
import type { TroupeService } from '../service/service.ts'
import { callStepOf, proposalOf, toolCallOf } from './calls.ts'
import { RootTurns } from './root-turns.ts'
import { safely } from './safely.ts'
import { steeringOf } from './steering.ts'
import { isTypedByPerson } from './users-words.ts'

/**
 * This does not forbid tool calls, because some children must answer through `report` or `structured_output`.
 */
const lastRequest =
  'This is your last step. Start nothing new: deliver what you have found, and say what is left.'
const noGrandchildren = 'No child was started. A child cannot delegate, so do the job yourself.'

/** Checks the header, because `agents.roots()` lists background children too. */
const isRoot = ({ header }: Session): boolean => header.origin !== 'subagent'

/** Troupe's own agents have no parent, so they are neither roots nor anyone's children. */
const rootOf = (session: Session): string | undefined =>
  isRoot(session) ? session.id : session.header.parentSession

const isReplacement = (event: SessionEvent): boolean => 'surfaceOp' in event && event.surfaceOp !== 'append'

export function hookTurns(ctx: Context, service: TroupeService): RootTurns {
  let troupe: Troupe | undefined
  const open = async (): Promise<Troupe> => (troupe = await service.open())
  const roots = new RootTurns(ctx, open)

  async function admitChild(agent: Agent, incoming: UserMessage[], signal: AbortSignal): Promise<string> {
    const { parentSession } = agent.session.header
    if (parentSession === undefined) return 'yes'
    const supervisor = (await open()).turns
    const parent = supervisor.taskOf(parentSession)
    if (parent === undefined) return 'yes'
    const text = incoming.map(({ content }) => textOf(content)).join('\n')
    return supervisor.subagents.admit(
      {
        ...parent,
        childId: agent.id,
        route: routeOf(agent),
        incoming: text,
        isFromPerson: incoming.some(isTypedByPerson),
        tell: (note) => roots.tell(parentSession, note),
      },
      signal,
    )
  }

  /** Returns why the call is refused. */
  async function screen({
    agent,
    name,
    callId,
    arguments: args,
  }: ToolExecution): Promise<string | undefined> {
    if (agent === undefined) return undefined
    const rootId = rootOf(agent.session)
    const turn = isRoot(agent.session) ? await roots.joinedTurn(agent) : roots.turnOf(rootId)
    const proposal = proposalOf(callId, name, args)
    const fromChild = (): string | undefined => cappedTask(rootId) && noGrandchildren
    const refusal =
      name === 'send_message'
        ? whyNoMessage(agent)
        : proposal && (isRoot(agent.session) ? await turn?.delegate(proposal) : fromChild())
    if (refusal === undefined) await turn?.beforeCall(toolCallOf(name, args))
    return refusal
  }

  /**
   * Refuses a message to a child that has no budget left. dsh would report it as delivered, but the child
   * would never read it.
   */
  function whyNoMessage(agent: Agent): string | undefined {
    const task = cappedTask(agent.id)
    const why = task && troupe?.turns.subagents.whyNoWork(task, routeOf(agent))
    return why && `The message was not sent. ${english(why)}`
  }

  /** A person's /compact shrinks the context between turns. */
  function noteSize(session: Session): void {
    void safely(async () => {
      const { store } = await service.open()
      const size = serviceFor(ctx, 'context size')?.measure(session).totalTokens
      if (size !== undefined && roots.turnOf(session.id) === undefined)
        store.sessions.setTokens(session.id, size)
    })
  }

  function cappedTask(rootId: string | undefined): Task | undefined {
    const found = troupe?.turns.taskOf(rootId ?? '')
    return found?.isCapped ? found.task : undefined
  }

  // This hook is prepended, so that Troupe compacts before dsh's own engine does.
  ctx.on(
    'agent/pre-step',
    async ({ agent, messages, signal }, next) => {
      if (isRoot(agent.session)) {
        const notes = await safely(() => roots.step(agent, messages, signal))
        return withNotes(await next(), agent.session, notes ?? [])
      }
      const admission = await safely(() => admitChild(agent, messages, signal))
      if (admission === 'no') return { kind: 'reject' }
      return withNotes(await next(), agent.session, admission === 'last' ? [lastRequest] : [])
    },
    { prepend: true },
  )

  const steering = steeringOf({ opened: () => troupe, open }, roots)
  steerRequests(ctx, steering)
  resendFailed(ctx, steering)

  ctx.on('tools/pre-execute', async (call, next) => {
    const decision = await next()
    const reason = isStopped(decision) ? undefined : await safely(() => screen(call))
    return reason === undefined ? decision : { kind: 'deny', reason }
  })

  ctx.on('tools/result', ({ agent, name, callId, arguments: args }, result) => {
    void safely(() => {
      troupe?.turns.subagents.settleCall(callId, result.isError)
      roots.turnOf(agent?.id)?.noteCall(callStepOf(name, args, result))
    })
  })

  ctx.on('agent/turn-stopping', ({ agent, signal }) =>
    isRoot(agent.session) ? safely(() => roots.stopping(agent, signal)) : undefined,
  )

  ctx.on('session/event', (session, event) => {
    if (event.type === 'assistant/chunk' && event.data.chunk.type !== 'finish') return
    void safely(() => {
      if (isRoot(session) && roots.turnOf(session.id) === undefined && isReplacement(event)) noteSize(session)
      if (isRoot(session)) return roots.observe(session.id, event)
      if (event.type === 'turn/end') troupe?.turns.subagents.endTurn(session.id)
      if (event.type !== 'assistant/message') return
      const { message, usage } = event.data
      troupe?.turns.subagents.noteReply(session.id, textOf(message.content), usage && usageOf(usage))
    })
  })

  ctx.on('agent/status', ({ agent, status }) => {
    if (status !== 'idle') return
    void safely(() =>
      isRoot(agent.session) ? roots.end(agent.id) : troupe?.turns.subagents.endTurn(agent.id),
    )
  })

  onRatings(
    ctx,
    (sessionId, ratings) => void safely(async () => (await service.open()).ledger.rate(sessionId, ratings)),
  )
  return roots
}
