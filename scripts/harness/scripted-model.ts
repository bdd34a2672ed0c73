// A stand-in for a model's API, on loopback. It speaks the chat-completions stream that dsh expects.
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

interface WireMessage {
  role: string
  content: string | null
  tool_calls?: { id: string }[]
  tool_call_id?: string
}

interface WireRequest {
  model: string
  messages: WireMessage[]
  tools?: { function: { name: string } }[]
  max_tokens?: number
  reasoning_effort?: string
}

export interface ModelRequest {
  sessionId: string
  /** Whether it comes from one of Troupe's agents. */
  isChild: boolean
  model: string
  /** The session's first user message. */
  prompt: string
  /** How many replies the session has had. */
  step: number
  toolNames: string[]
  toolResults: string[]
  /** All of its messages. */
  text: string
  body: WireRequest
}

interface ToolCall {
  tool: string
  args: object
}

export type Reply =
  | { text: string; isCutOff?: boolean }
  | { calls: ToolCall[] }
  | { status: number; error: string; headers?: Record<string, string> }
export type Script = (request: ModelRequest) => Reply | Promise<Reply>

export interface ScriptedModel {
  url: string
  requests: ModelRequest[]
  close: () => void
}

/** How dsh's request for a session's title is known. */
const titleTokens = 64

export const say = (text: string): Reply => ({ text })
export const call = (tool: string, args: object): Reply => ({ calls: [{ tool, args }] })
export const together = (...replies: Reply[]): Reply => ({
  calls: replies.flatMap((reply) => ('calls' in reply ? reply.calls : [])),
})
export const bash = (command: string): Reply => call('bash', { command, description: 'Run a command' })
export const never = (): Promise<Reply> => new Promise(() => {})

/** A reply that the model holds back until the test gives it. */
export function held(): { script: () => Promise<Reply>; give: (reply: Reply) => void } {
  const { promise, resolve } = Promise.withResolvers<Reply>()
  return { script: () => promise, give: resolve }
}

/** The attempt that a proposer's brief is for. */
export function attemptOf({ prompt }: Pick<ModelRequest, 'prompt'>): number {
  return Number(/This is attempt (\d+)/.exec(prompt)?.[1])
}

/** `promptTokens` is what each reply reports. */
export async function startScriptedModel(
  script: Script,
  promptTokens: (request: WireRequest) => number = () => 1000,
): Promise<ScriptedModel> {
  const requests: ModelRequest[] = []
  let replies = 0

  async function answer(incoming: IncomingMessage, body: WireRequest): Promise<Reply> {
    if (body.max_tokens === titleTokens) return say('A session')
    if (hasUnpairedCall(body.messages))
      return { status: 400, error: 'A tool call and its result are not paired.' }
    const textsOf = (role: string): string[] =>
      body.messages.filter((message) => message.role === role).map(({ content }) => content ?? '')
    const sessionId = String(incoming.headers['x-deepseek-harness-session-id'])
    const request = {
      sessionId,
      isChild: sessionId.startsWith('troupe-'),
      model: body.model,
      prompt: textsOf('user')[0] ?? '',
      step: textsOf('assistant').length,
      toolNames: body.tools?.map((tool) => tool.function.name) ?? [],
      toolResults: textsOf('tool'),
      text: body.messages.map(({ content }) => content ?? '').join('\n'),
      body,
    }
    requests.push(request)
    return script(request)
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = (await json(incoming)) as WireRequest
    const reply = await answer(incoming, body).catch((error: unknown): Reply => ({
      status: 400,
      error: `The script failed: ${String(error)}`,
    }))
    send(response, reply, ++replies, promptTokens(body))
  }

  const server = createServer(
    (incoming, response) => void serve(incoming, response).catch(() => response.destroy()),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  return { url: `http://127.0.0.1:${port}`, requests, close: () => server.close().closeAllConnections() }
}

function hasUnpairedCall(messages: WireMessage[]): boolean {
  const called = messages.flatMap((message) => message.tool_calls?.map(({ id }) => id) ?? [])
  const answered = messages.flatMap((message) => message.tool_call_id ?? [])
  return called.sort().join() !== answered.sort().join()
}

function send(response: ServerResponse, reply: Reply, serial: number, promptTokens: number): void {
  if ('status' in reply) {
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers })
    response.end(JSON.stringify({ error: { message: reply.error } }))
    return
  }
  const toolCall = ({ tool, args }: ToolCall, index: number): object => ({
    index,
    id: `call-${serial}-${index}`,
    type: 'function',
    function: { name: tool, arguments: JSON.stringify(args) },
  })
  const delta = 'text' in reply ? { content: reply.text } : { tool_calls: reply.calls.map(toolCall) }
  const finish = 'calls' in reply ? 'tool_calls' : reply.isCutOff ? 'length' : 'stop'
  const chunks = [
    { choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: finish }],
      usage: { prompt_tokens: promptTokens, completion_tokens: 50, total_tokens: promptTokens + 50 },
    },
  ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(
    [...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]'].map((data) => `data: ${data}\n\n`).join(''),
  )
}
