import { createUserMessage, type MessageSource } from '@deepseek-ai/dsh-llm'
import type { Session, UserMessage } from '@deepseek-ai/dsh-session'

const plugin = 'dsh-troupe'

/** Logs from format 4 refuse the kind `plugin`, and older logs cannot be upgraded if they hold any other. */
export function pluginMessage(session: Pick<Session, 'header'>, text: string): UserMessage {
  const source = session.header.version >= 4 ? { kind: `plugin:${plugin}` } : { kind: 'plugin', plugin }
  return createUserMessage({ content: [{ type: 'text', text }], source: source as MessageSource })
}
