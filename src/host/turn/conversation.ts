import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent } from '@deepseek-ai/dsh-session'
import type { Caller, Conversation } from '../../actors/base/ports.ts'
import { present } from '../../machines/base/present.ts'
import type { Usage } from '../../machines/base/prices.ts'
import type { Exchange } from '../../machines/turn/cut.ts'
import type { Load } from '../../machines/turn/pressure.ts'
import type { Compact } from '../compat/compaction.ts'
import { contextWindowOf, messageAt, replacedBy, usageOf } from '../compat/messages.ts'
import { serviceFor, type ServiceFor } from '../compat/services.ts'
import { callerOf } from '../ports/caller.ts'
import { warn } from '../service/warn.ts'
import { checkpointMark, exchangesOf, type SurfaceNode } from './exchanges.ts'

const block = (text: string): ContentBlock => ({ type: 'text', text })
const spanOf = (old: Exchange[]): [number, number] => [present(old[0]).span[0], present(old.at(-1)).span[1]]

function nodeAt(session: Session, seq: number, tokens = 0): SurfaceNode {
  const replaced = (): SurfaceNode[] => replacedBy(session, seq).map((earlier) => nodeAt(session, earlier))
  return { seq, tokens, message: messageAt(session, seq), replaced }
}

export function readContext(ctx: Context, session: Session): { totalTokens: number; exchanges: Exchange[] } {
  const { totalTokens = 0, nodes = [] } = serviceFor(ctx, 'context size')?.measure(session) ?? {}
  return { totalTokens, exchanges: exchangesOf(nodes.map(({ seq, tokens }) => nodeAt(session, seq, tokens))) }
}

export class DshConversation implements Conversation {
  /** The tokens of the messages that the coming step will add. */
  incomingTokens = 0
  readonly warn = warn
  readonly #ctx: Context
  readonly #agent: Agent
  readonly #compact: Compact
  readonly #meter: ServiceFor<'context size'> | undefined
  #notes: string[] = []
  /**
   * A running token total, because dsh's meter copies the whole context on each call. Null when it is out of
   * date.
   */
  #tokens: number | null = null

  constructor(ctx: Context, agent: Agent, compact: Compact) {
    this.#ctx = ctx
    this.#agent = agent
    this.#compact = compact
    this.#meter = serviceFor(ctx, 'context size')
  }

  observe(event: SessionEvent): void {
    if (!('surfaceOp' in event) || this.#tokens === null) return
    if (event.surfaceOp !== 'append') return void (this.#tokens = null)
    const message = this.#agent.session.deriveEventMessage(event)
    const added = message && this.#meter?.estimateMessage(message)
    const usage =
      event.type === 'assistant/message' && event.data.usage ? usageOf(event.data.usage) : undefined
    const reported = usage ? usage.inputTokens + usage.cachedTokens + usage.outputTokens : 0
    this.#tokens = Math.max(this.#tokens + (added ?? 0), reported)
  }

  caller(): Caller {
    return callerOf(this.#ctx, this.#agent)
  }

  estimate(): Load {
    this.#tokens ??= this.#meter?.measure(this.#agent.session).totalTokens ?? 0
    return {
      tokens: this.#tokens + this.incomingTokens,
      window: contextWindowOf(this.#agent.session),
    }
  }

  read(): { load: Load; exchanges: Exchange[] } {
    const { totalTokens, exchanges } = readContext(this.#ctx, this.#agent.session)
    this.#tokens = totalTokens
    return { load: this.estimate(), exchanges }
  }

  replace(old: Exchange[], text: string, signal: AbortSignal): Promise<void> {
    const summary = {
      summary: [block(checkpointMark), block(text)],
      provider: 'dsh-troupe',
      model: 'selection',
    }
    return this.#compact(this.#agent, spanOf(old), () => summary, signal)
  }

  summarize(
    old: Exchange[],
    appendix: string,
    onUsage: (usage: Usage) => void,
    signal: AbortSignal,
  ): Promise<void> {
    return this.#compact(
      this.#agent,
      spanOf(old),
      async (native) => {
        const result = await native()
        if (result.usage !== undefined) onUsage(usageOf(result.usage))
        return { ...result, summary: [block(checkpointMark), ...result.summary, block(`\n\n${appendix}`)] }
      },
      signal,
    )
  }

  tell(text: string): void {
    if (!this.#notes.includes(text)) this.#notes.push(text)
  }

  takeNotes(): string[] {
    return this.#notes.splice(0)
  }
}
