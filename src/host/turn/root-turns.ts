import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionEvent, TurnEndReason, UserMessage } from '@deepseek-ai/dsh-session'
import { z } from 'zod'
import type { LiveTurn } from '../../actors/turn/live-turn.ts'
import type { Interruption, TurnEnd, TurnSupervisor } from '../../actors/turn/supervisor.ts'
import { tokensOf } from '../../machines/turn/step.ts'
import { privateCompaction, type Compact } from '../compat/compaction.ts'
import { pluginMessage, textOf, usageOf } from '../compat/messages.ts'
import { routeOf } from '../ports/caller.ts'
import { DshConversation } from './conversation.ts'
import { safely } from './safely.ts'

interface Attached {
  agent: Agent
  conversation: DshConversation
  turns?: TurnSupervisor
  /** Absent if the turn could not be begun. It is not tried again at each step. */
  turn?: LiveTurn
}

const disposal = z.object({ kind: z.literal('disposed') })

/** Ties each root session's open turn in dsh to its actor. */
export class RootTurns {
  readonly #ctx: Context
  readonly #open: () => Promise<TurnSupervisor>
  readonly #compact: Compact
  readonly #attached = new Map<string, Attached>()

  constructor(ctx: Context, open: () => Promise<TurnSupervisor>) {
    this.#ctx = ctx
    this.#open = open
    this.#compact = privateCompaction(ctx)
  }

  turnOf(sessionId: string | undefined): LiveTurn | undefined {
    return this.#attached.get(sessionId ?? '')?.turn
  }

  /** Returns the notes to add to the step. A turn that was open when Troupe loaded is joined here too. */
  async step(agent: Agent, incoming: UserMessage[], signal: AbortSignal): Promise<string[]> {
    const fromUser = incoming.filter(({ source }) => source.kind === 'user')
    const said = fromUser.map(({ content }) => textOf(content)).join('\n\n')
    const { conversation, turn } =
      this.#attached.get(agent.id) ?? (await this.#attach(agent, fromUser.length > 0 ? said : null, signal))
    conversation.incomingTokens = incoming.reduce((sum, { content }) => sum + tokensOf(textOf(content)), 0)
    await turn?.step(said)
    return conversation.takeNotes()
  }

  async stopping(agent: Agent, signal: AbortSignal): Promise<void> {
    const attached = this.#attached.get(agent.id)
    await attached?.turn?.stopping()
    if (signal.aborted) return
    for (const note of attached?.conversation.takeNotes() ?? [])
      agent.steer(pluginMessage(agent.session, note))
  }

  observe(sessionId: string, event: SessionEvent): void {
    const attached = this.#attached.get(sessionId)
    if (attached === undefined) return
    const { agent, conversation, turn, turns } = attached
    conversation.observe(event)
    if (event.type === 'assistant/message') {
      const { message, usage } = event.data
      turn?.noteReply(message.id, routeOf(agent), usage && usageOf(usage))
    }
    if (event.type !== 'turn/end') return
    this.#attached.delete(sessionId)
    turns?.end(sessionId, endOf(event.data.reason))
    setTimeout(() => void safely(() => turns?.prune())).unref()
  }

  async #attach(agent: Agent, request: string | null, signal: AbortSignal): Promise<Attached> {
    const attached: Attached = { agent, conversation: new DshConversation(this.#ctx, agent, this.#compact) }
    this.#attached.set(agent.id, attached)
    const turns = await this.#open()
    attached.turns = turns
    attached.turn = await turns.begin({ sessionId: agent.id, conversation: attached.conversation, request })
    // dsh ends a turn only once its hooks return, so a reviewer has to hear of a cancel from the signal.
    const interrupt = (): void => turns.interrupt(agent.id, endByAbort(signal.reason))
    if (signal.aborted) interrupt()
    else signal.addEventListener('abort', interrupt, { once: true })
    return attached
  }
}

function endOf(reason: TurnEndReason): TurnEnd {
  if (reason.kind === 'aborted') return endByAbort(reason.reason)
  return reason.kind === 'error' ? 'failed' : 'ended'
}

function endByAbort(cause: unknown): Interruption {
  return disposal.safeParse(cause).success ? 'hostStopping' : 'cancelled'
}
