import type { PreStepDecision } from '@deepseek-ai/dsh-agent'
import {
  createUserMessage,
  type ContentBlock,
  type Message,
  type MessageSource,
  type TokenUsage,
} from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent, UserMessage } from '@deepseek-ai/dsh-session'
import type { Usage } from '../../machines/base/prices.ts'

const plugin = 'dsh-troupe'

/** Logs from format 4 refuse the kind `plugin`, and older logs cannot be upgraded if they hold any other. */
export function pluginMessage(session: Pick<Session, 'header'>, text: string): UserMessage {
  const source = session.header.version >= 4 ? { kind: `plugin:${plugin}` } : { kind: 'plugin', plugin }
  return createUserMessage({ content: [{ type: 'text', text }], source: source as MessageSource })
}

/** Newer hosts add fields to a decision, so it is never rebuilt. */
export function withNotes(decision: PreStepDecision, session: Session, notes: string[]): PreStepDecision {
  if (decision.kind === 'reject' || notes.length === 0) return decision
  return {
    ...decision,
    messages: [...decision.messages, ...notes.map((note) => pluginMessage(session, note))],
  }
}

/** Newer hosts no longer hand out the whole log. */
export function messageAt(session: Session, seq: number): Message | null {
  const { eventAt } = session as { eventAt?: (seq: number) => SessionEvent | undefined }
  const event = eventAt === undefined ? session.events[seq] : eventAt.call(session, seq)
  return event === undefined ? null : session.deriveEventMessage(event)
}

/** Newer hosts keep the system prompt and tool changes among the messages, and write them again themselves. */
export function isDialogue({ role, source }: Message): boolean {
  return ['user', 'assistant'].includes(role) && (source.kind as string) !== 'runtime-context'
}

/** Null if the host does not say. */
export function contextWindowOf(session: Partial<Pick<Session, 'requestContext'>>): number | null {
  return session.requestContext?.()?.contextWindow ?? null
}

export interface ToolResult {
  toolCallId: string
  content: readonly ContentBlock[]
  isError?: boolean
}

/** Older hosts wrap a result in a block of a user message. Newer ones make it the message. */
export function toolResultOf(message: Message): ToolResult | undefined {
  if (message.source.kind !== 'tool') return undefined
  return message.content.find((block) => block.type === 'tool-result') ?? (message as Message & ToolResult)
}

export function textOf(content: readonly ContentBlock[]): string {
  return content
    .flatMap((block) => (block.type === 'text' ? [block.text] : block.type === 'image' ? ['[an image]'] : []))
    .join('\n')
}

export function usageOf({
  inputTokens,
  cacheWriteTokens = 0,
  cacheReadTokens = 0,
  outputTokens,
}: TokenUsage): Usage {
  return { inputTokens: inputTokens + cacheWriteTokens, cachedTokens: cacheReadTokens, outputTokens }
}
