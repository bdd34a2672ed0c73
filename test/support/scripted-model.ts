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
  body: WireRequest
}

export type Reply = { text: string } | { tool: string; args: object } | { status: number; error: string }
export type Script = (request: ModelRequest) => Reply | Promise<Reply>

export interface ScriptedModel {
  url: string
  requests: ModelRequest[]
  close: () => void
}

export const say = (text: string): Reply => ({ text })
export const call = (tool: string, args: object): Reply => ({ tool, args })
export const bash = (command: string): Reply => call('bash', { command, description: 'Run a command' })
export const never = (): Promise<Reply> => new Promise(() => {})

/** The attempt that a proposer's brief is for. */
export function attemptOf({ prompt }: Pick<ModelRequest, 'prompt'>): number {
  return Number(/This is attempt (\d+)/.exec(prompt)?.[1])
}

export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const requests: ModelRequest[] = []

  async function answer(incoming: IncomingMessage): Promise<Reply> {
    const body = (await json(incoming)) as WireRequest
    // dsh asks for a session's title without tools.
    if (body.tools === undefined) return say('A session')
    if (hasUnpairedCall(body.messages)) return { status: 400, error: 'A tool call has no result.' }
    const textsOf = (role: string): string[] =>
      body.messages.filter((message) => message.role === role).map(({ content }) => content ?? '')
    const sessionId = String(incoming.headers['x-deepseek-harness-session-id'])
    const request = {
      sessionId,
      isChild: sessionId.startsWith('troupe-'),
      model: body.model,
      prompt: textsOf('user')[0] ?? '',
      step: textsOf('assistant').length,
      toolNames: body.tools.map((tool) => tool.function.name),
      toolResults: textsOf('tool'),
      body,
    }
    requests.push(request)
    return script(request)
  }

  const server = createServer((incoming, response) => {
    void answer(incoming)
      .catch((error: unknown): Reply => ({ status: 400, error: `The script failed: ${String(error)}` }))
      .then((reply) => send(response, reply, requests.length))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  return { url: `http://127.0.0.1:${port}`, requests, close: () => server.close().closeAllConnections() }
}

function hasUnpairedCall(messages: WireMessage[]): boolean {
  const answered = new Set(messages.map((message) => message.tool_call_id))
  return messages.some((message) => message.tool_calls?.some(({ id }) => !answered.has(id)))
}

function send(response: ServerResponse, reply: Reply, serial: number): void {
  if ('status' in reply) {
    response.writeHead(reply.status, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ error: { message: reply.error } }))
    return
  }
  const toolCall = (name: string, args: object): object => ({
    index: 0,
    id: `call-${serial}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  })
  const delta = 'text' in reply ? { content: reply.text } : { tool_calls: [toolCall(reply.tool, reply.args)] }
  const chunks = [
    { choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: 'text' in reply ? 'stop' : 'tool_calls' }],
      usage: { prompt_tokens: 1000, completion_tokens: 50, total_tokens: 1050 },
    },
  ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(
    [...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]'].map((data) => `data: ${data}\n\n`).join(''),
  )
}
