// Sends a reply as DeepSeek's API does: an error as JSON, and anything else as server-sent events.
import type { ServerResponse } from 'node:http'

export interface ToolCall {
  tool: string
  /** A string is sent as it is, so it need not be JSON. */
  args: object | string
}

export interface Completion {
  text?: string
  calls?: ToolCall[]
  /** In place of the usual reasoning. It is sent only to a request that has thinking on. */
  reasoning?: string
  /** It ends as if it had reached `max_tokens`. */
  isCutOff?: boolean
  /** The connection drops where the reply would end. */
  isDropped?: boolean
}

export interface Failure {
  status: number
  error: string
  headers?: Record<string, string>
}

interface Exchange {
  /** Makes the ids of its tool calls unique. */
  serial: number
  isThinking: boolean
  promptTokens: number
}

const piecesPerText = 3
const completionTokens = 50

export const argumentsOf = ({ args }: ToolCall): string =>
  typeof args === 'string' ? args : JSON.stringify(args)

export function sendFailure(response: ServerResponse, { status, error, headers }: Failure): void {
  const kind = status === 400 && { type: 'invalid_request_error', param: null, code: 'invalid_request_error' }
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(JSON.stringify({ error: { message: error, ...kind } }))
}

export function sendCompletion(response: ServerResponse, completion: Completion, exchange: Exchange): void {
  const { calls = [], isCutOff, isDropped } = completion
  const { promptTokens } = exchange
  const event = (data: object): string => `data: ${JSON.stringify(data)}\n\n`
  const events = deltasOf(completion, exchange)
    .map((delta) => event({ choices: [{ index: 0, delta, finish_reason: null }] }))
    .join('')
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  if (isDropped) {
    response.write(events, () => response.destroy())
    return
  }
  const finish = isCutOff ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop'
  const last = event({
    choices: [{ index: 0, delta: {}, finish_reason: finish }],
    usage: {
      prompt_tokens: promptTokens,
      completion_tokens: completionTokens,
      total_tokens: promptTokens + completionTokens,
    },
  })
  response.end(`${events}${last}data: [DONE]\n\n`)
}

function deltasOf(
  { text = '', calls = [], reasoning = 'Let me think.' }: Completion,
  { serial, isThinking }: Exchange,
): object[] {
  const callDeltas = calls.flatMap((call, index) => [
    { index, id: `call-${serial}-${index}`, type: 'function', function: { name: call.tool, arguments: '' } },
    ...piecesOf(argumentsOf(call)).map((piece) => ({ index, function: { arguments: piece } })),
  ])
  return [
    { role: 'assistant', content: '' },
    ...piecesOf(isThinking ? reasoning : '').map((piece) => ({ content: null, reasoning_content: piece })),
    ...piecesOf(text).map((piece) => ({ content: piece })),
    ...callDeltas.map((delta) => ({ tool_calls: [delta] })),
  ]
}

/** By code point, so that no piece ends in half a character. */
function piecesOf(text: string): string[] {
  const size = Math.max(1, Math.ceil(text.length / piecesPerText))
  return text.match(new RegExp(`[^]{1,${size}}`, 'gu')) ?? []
}
