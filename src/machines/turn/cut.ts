import type { Step } from '../session/step.ts'

/**
 * Messages that compaction must not separate: a reply with the results of all its tool calls, or one other
 * message.
 */
export interface Exchange {
  from: 'user' | 'agent' | 'host' | 'checkpoint'
  tokens: number
  /** The host's positions of its first and last message. */
  span: [number, number]
  /** Each step has a key that stays the same across restarts. Its id is given when it is archived. */
  steps: { key: string; step: Step }[]
  /** If it is the host's own summary, the exchanges that it replaced. */
  summarized?: Exchange[]
}

export interface Cut {
  /** The opening prompt and instructions, which stay and keep their place in the provider's cache. */
  head: Exchange[]
  old: Exchange[]
  tail: Exchange[]
}

/**
 * The tail always includes the agent's latest exchange, because the agent has not seen its tool results yet.
 */
export function cutOf(exchanges: readonly Exchange[], retainTokens: number): Cut {
  const opening = exchanges.findIndex(({ from }) => from === 'agent' || from === 'checkpoint')
  if (opening < 0) return { head: [...exchanges], old: [], tail: [] }

  let start = Math.max(
    opening,
    exchanges.findLastIndex(({ from }) => from === 'agent'),
  )
  let room = retainTokens - tokensIn(exchanges.slice(start))
  for (const { tokens } of exchanges.slice(opening, start).reverse()) {
    room -= tokens
    if (room < 0) break
    start -= 1
  }
  return {
    head: exchanges.slice(0, opening),
    old: exchanges.slice(opening, start),
    tail: exchanges.slice(start),
  }
}

export function tokensIn(exchanges: readonly Exchange[]): number {
  return exchanges.reduce((sum, { tokens }) => sum + tokens, 0)
}
