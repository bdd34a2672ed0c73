import type { PreStepDecision } from '@deepseek-ai/dsh-agent'
import {
  createUserMessage,
  type ContentBlock,
  type Message,
  type MessageSource,
  type StreamChunk,
  type TokenUsage,
} from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent, UserMessage } from '@deepseek-ai/dsh-session'
import type { Usage } from '../../machines/base/prices.ts'

const plugin = 'dsh-troupe'

/**
 * Session logs of format 4 or later reject the source kind `plugin`. Older logs need it, or they cannot be
 * upgraded.
 */
export function pluginMessage(session: Pick<Session, 'header'>, text: string): UserMessage {
  const source = session.header.version >= 4 ? { kind: `plugin:${plugin}` } : { kind: 'plugin', plugin }
  return createUserMessage({ content: [{ type: 'text', text }], source: source as MessageSource })
}

/** Newer hosts add fields to a decision, so it is copied with a spread to keep them. */
export function withNotes(decision: PreStepDecision, session: Session, notes: string[]): PreStepDecision {
  if (decision.kind === 'reject' || notes.length === 0) return decision
  return {
    ...decision,
    messages: [...decision.messages, ...notes.map((note) => pluginMessage(session, note))],
  }
}

/** Newer hosts offer `eventAt` instead of the whole `events` array. */
function eventIn(session: Session, seq: number): SessionEvent | undefined {
  const { eventAt } = session as { eventAt?: (seq: number) => SessionEvent | undefined }
  return eventAt === undefined ? session.events[seq] : eventAt.call(session, seq)
}

/** A tool result that dsh has pruned is returned as it first was. */
export function messageAt(session: Session, seq: number): Message | null {
  const event = eventIn(session, seq)
  if (event === undefined) return null
  const sources = event.type === 'tool/result' && event.surfaceOp !== 'append' ? event.sourceEventSeqs : []
  const original = sources?.find((earlier) => eventIn(session, earlier)?.type === 'tool/result')
  return original === undefined ? session.deriveEventMessage(event) : messageAt(session, original)
}

/** The positions of the events that a summary took the place of. Empty for any other message. */
export function replacedBy(session: Session, seq: number): readonly number[] {
  const event = eventIn(session, seq)
  return event?.type === 'user/message' && event.surfaceOp !== 'append' ? (event.sourceEventSeqs ?? []) : []
}

/**
 * Excludes the system prompt and tool changes, which newer hosts store as messages and resend by themselves.
 */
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

/**
 * Older hosts wrap a tool's result in a block of a user message. On newer ones the message itself is the
 * result.
 */
export function toolResultOf(message: Message): ToolResult | undefined {
  if (message.source.kind !== 'tool') return undefined
  return message.content.find((block) => block.type === 'tool-result') ?? (message as Message & ToolResult)
}

/** Newer hosts take files as well as images. */
const placeholders: Partial<Record<string, string>> = { image: '[an image]', file: '[a file]' }

export function textOf(content: readonly ContentBlock[]): string {
  return content
    .flatMap((block) => (block.type === 'text' ? block.text : (placeholders[block.type] ?? [])))
    .join('\n')
}

/** Newer hosts mark an image that they left out of a request, and a recalled one must not keep that mark. */
export function attachmentsIn(content: readonly ContentBlock[]): object[] {
  return content
    .filter(({ type }) => type in placeholders)
    .map((block) => Object.fromEntries(Object.entries(block).filter(([field]) => field !== 'offloaded')))
}

/** Older hosts log each chunk of a reply, and newer ones put them all in the reply's own event. */
export function endsAtTokenLimit(event: SessionEvent): boolean {
  const { chunk, stream } = event.data as { chunk?: StreamChunk; stream?: { chunk?: StreamChunk }[] }
  const last = chunk ?? stream?.at(-1)?.chunk
  return last?.type === 'finish' && last.reason.kind === 'max-tokens'
}

export function usageOf({
  inputTokens,
  cacheWriteTokens = 0,
  cacheReadTokens = 0,
  outputTokens,
}: TokenUsage): Usage {
  return { inputTokens: inputTokens + cacheWriteTokens, cachedTokens: cacheReadTokens, outputTokens }
}
