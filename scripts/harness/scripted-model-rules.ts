// What DeepSeek's API refuses with a 400. The messages are the API's, because dsh tells errors apart by their words.
import { isThinking, tokensIn, type WireRequest } from './scripted-model-wire.ts'

export type Rule = 'pairing' | 'reasoning' | 'context'

export interface Breach {
  rule: Rule
  message: string
}

export const realContextLimit = 1_048_576

export function breachIn(body: WireRequest, contextLimit: number): Breach | undefined {
  return unpairedCall(body) ?? missingReasoning(body) ?? overflow(body, contextLimit)
}

function unpairedCall({ messages }: WireRequest): Breach | undefined {
  let unanswered = new Set<string | undefined>()
  for (const { role, tool_calls: calls = [], tool_call_id: id } of messages) {
    if (role === 'tool') {
      if (unanswered.delete(id)) continue
      return {
        rule: 'pairing',
        message: "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'",
      }
    }
    if (unanswered.size > 0) break
    unanswered = new Set(calls.map((call) => call.id))
  }
  if (unanswered.size === 0) return undefined
  return {
    rule: 'pairing',
    message:
      "An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. (insufficient tool messages following tool_calls message)",
  }
}

/**
 * DeepSeek's guide to thinking mode asks for the reasoning of earlier turns too, in a request that has tools.
 * Some users find that only the messages since the last user message are checked. This takes the guide's
 * stricter reading where there are tools, and theirs where there are none. An empty string passes.
 */
function missingReasoning(body: WireRequest): Breach | undefined {
  const { messages, tools = [] } = body
  const start = tools.length > 0 ? 0 : messages.findLastIndex(({ role }) => role === 'user') + 1
  const isMissing = messages
    .slice(start)
    .some(
      ({ tool_calls: calls = [], reasoning_content: text }) => calls.length > 0 && typeof text !== 'string',
    )
  if (!isThinking(body) || !isMissing) return undefined
  return {
    rule: 'reasoning',
    message: 'The `reasoning_content` in the thinking mode must be passed back to the API.',
  }
}

function overflow(body: WireRequest, limit: number): Breach | undefined {
  const [prompt, completion] = [tokensIn(body), body.max_tokens ?? 0]
  if (prompt + completion <= limit) return undefined
  return {
    rule: 'context',
    message: `This model's maximum context length is ${limit} tokens. However, you requested ${prompt + completion} tokens (${prompt} in the messages, ${completion} in the completion). Please reduce the length of the messages or completion.`,
  }
}
