import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionEvent, TurnEndReason, UserMessage } from '@deepseek-ai/dsh-session'
import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { LiveTurn } from '../../actors/turn/live-turn.ts'
import type { Interruption, TurnEnd, TurnSupervisor } from '../../actors/turn/supervisor.ts'
import { msg } from '../../machines/base/message.ts'
import { tokensOf } from '../../machines/session/step.ts'
import type { AskedReview } from '../../machines/turn/review.ts'
import { privateCompaction, type Compact } from '../compat/compaction.ts'
import { deliver } from '../compat/input.ts'
import { endsAtTokenLimit, textOf, usageOf } from '../compat/messages.ts'
import { routeOf } from '../ports/caller.ts'
import { DshConversation } from './conversation.ts'
import { safely } from './safely.ts'
import { requestIn } from './users-words.ts'

interface Attached {
  agent: Agent
  conversation: DshConversation
  turns?: TurnSupervisor
  /** Absent if the turn failed to begin, in which case it is not retried at later steps. */
  turn?: LiveTurn
  /** Concurrent tool calls all await this, so that the turn begins only once. */
  begun?: Promise<void>
  /** The turn's own signal, once a hook has brought it. */
  signal?: AbortSignal
  /** A reply reached the token limit. dsh then ends the turn after each further step, so no fix could follow. */
  isCutOff?: boolean
}

const disposal = z.object({ kind: z.literal('disposed') })

/** Ties each root session's open turn in dsh to its actor. */
export class RootTurns {
  readonly #ctx: Context
  readonly #open: () => Promise<Troupe>
  readonly #compact: Compact
  readonly #attached = new Map<string, Attached>()
  /** The reviews that people have asked for, by session. */
  readonly #reviews = new Map<string, { stop: AbortController; done: Promise<unknown> }>()

  constructor(ctx: Context, open: () => Promise<Troupe>) {
    this.#ctx = ctx
    this.#open = open
    this.#compact = privateCompaction(ctx)
  }

  turnOf(sessionId: string | undefined): LiveTurn | undefined {
    return this.#attached.get(sessionId ?? '')?.turn
  }

  /** Does nothing unless a turn is open: a note must not wake an idle session. */
  tell(sessionId: string, text: string): void {
    this.#attached.get(sessionId)?.conversation.tell(text)
  }

  /**
   * Joins the open turn if Troupe has not yet. After a hot reload during a request, a tool call is the first
   * hook to fire.
   */
  async joinedTurn(agent: Agent): Promise<LiveTurn | undefined> {
    return agent.status === 'running' ? (await this.#join(agent, null)).turn : undefined
  }

  /** Returns the notes to add to the step. */
  async step(agent: Agent, incoming: UserMessage[], signal: AbortSignal): Promise<string[]> {
    const fromUser = incoming.flatMap((message) => requestIn(message) ?? [])
    const said = fromUser.join('\n\n')
    const { conversation, turn } = await this.#join(agent, fromUser.length > 0 ? said : null, signal)
    conversation.incomingTokens = incoming.reduce((sum, { content }) => sum + tokensOf(textOf(content)), 0)
    await turn?.step(said)
    return conversation.takeNotes()
  }

  async stopping(agent: Agent, signal: AbortSignal): Promise<void> {
    const { conversation, turn, isCutOff } = await this.#join(agent, null, signal)
    if (isCutOff) return turn?.noteCutOff()
    await turn?.stopping()
    if (signal.aborted) return
    for (const note of conversation.takeNotes()) deliver(agent, 'steer', note)
  }

  /** Reviews an idle session's latest change. The executor reads any defects with the person's next message. */
  async review(agent: Agent, signal: AbortSignal): Promise<AskedReview> {
    if (agent.session.header.origin === 'subagent')
      throw new TroupeError(
        msg`This is a child's session.`,
        msg`Ask for the review in the session that started it.`,
      )
    if (agent.status === 'running' || this.#reviews.has(agent.id))
      throw new TroupeError(
        msg`A turn or a review is under way in this session.`,
        msg`Ask again once it has ended, or stop it first.`,
      )
    const stop = new AbortController()
    const done = this.#review(agent, AbortSignal.any([signal, stop.signal]))
    this.#reviews.set(agent.id, { stop, done })
    return done.finally(() => this.#reviews.delete(agent.id))
  }

  observe(sessionId: string, event: SessionEvent): void {
    const attached = this.#attached.get(sessionId)
    if (attached === undefined) return
    const { agent, conversation, turn } = attached
    conversation.observe(event)
    if (event.type.startsWith('assistant/')) attached.isCutOff ||= endsAtTokenLimit(event)
    if (event.type === 'assistant/message') {
      const { message, usage } = event.data
      turn?.noteReply(message.id, routeOf(agent), usage && usageOf(usage))
    }
    if (event.type === 'turn/end') this.end(sessionId, endOf(event.data.reason))
    if (event.type === 'turn/start') this.end(sessionId)
  }

  /**
   * Ends the session's open turn, if it has one. dsh 0.1 fails to log the end of a turn that is stopped while it
   * waits for the model, so this is also called when the agent goes idle or starts another.
   */
  end(sessionId: string, how?: TurnEnd): void {
    const attached = this.#attached.get(sessionId)
    if (attached === undefined) return
    const { conversation, turns, signal } = attached
    this.#attached.delete(sessionId)
    conversation.incomingTokens = 0
    turns?.end(sessionId, how ?? (signal?.aborted ? endByAbort(signal.reason) : 'failed'))
    setTimeout(() => void safely(() => turns?.prune())).unref()
  }

  /** `signal` must be the turn's own, not a tool call's, which may abort sooner. */
  async #join(agent: Agent, request: string | null, signal?: AbortSignal): Promise<Attached> {
    const attached: Attached = this.#attached.get(agent.id) ?? {
      agent,
      conversation: new DshConversation(this.#ctx, agent, this.#compact),
    }
    this.#attached.set(agent.id, attached)
    await (attached.begun ??= safely(() => this.#begin(attached, request)))
    if (signal === undefined || attached.signal !== undefined) return attached

    attached.signal = signal
    // dsh emits `turn/end` only after its hooks return, so only the signal can cancel a review in progress.
    const interrupt = (): void => attached.turns?.interrupt(agent.id, endByAbort(signal.reason))
    if (signal.aborted) interrupt()
    else signal.addEventListener('abort', interrupt, { once: true })
    return attached
  }

  async #review(agent: Agent, signal: AbortSignal): Promise<AskedReview> {
    const { reviewOnDemand } = await import('../../actors/turn/review-on-demand.ts')
    const conversation = new DshConversation(this.#ctx, agent, this.#compact)
    const opening = { sessionId: agent.id, parentId: agent.session.header.parentSession, conversation }
    return reviewOnDemand(await this.#open(), opening, signal)
  }

  async #begin(attached: Attached, request: string | null): Promise<void> {
    const { agent, conversation } = attached
    // A turn comes before a review that the person asked for.
    const review = this.#reviews.get(agent.id)
    review?.stop.abort()
    await review?.done.catch(() => undefined)
    attached.turns = (await this.#open()).turns
    attached.turn = await attached.turns.begin({
      sessionId: agent.id,
      parentId: agent.session.header.parentSession,
      conversation,
      request,
    })
  }
}

function endOf(reason: TurnEndReason): TurnEnd {
  if (reason.kind === 'aborted') return endByAbort(reason.reason)
  return reason.kind === 'error' ? 'failed' : 'ended'
}

function endByAbort(cause: unknown): Interruption {
  return disposal.safeParse(cause).success ? 'hostStopping' : 'cancelled'
}
