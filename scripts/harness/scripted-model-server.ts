// Serves a script on loopback, and records what it is asked.
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { breachIn, realContextLimit, type Breach } from './scripted-model-rules.ts'
import { sendCompletion, sendFailure, type Completion, type Failure } from './scripted-model-stream.ts'
import { imagesIn, isThinking, textOf, type WireRequest } from './scripted-model-wire.ts'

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
  /** The text of all its messages. */
  text: string
  /** How many images its messages hold. */
  images: number
  body: WireRequest
}

export type Reply = Completion | Failure
export type Script = (request: ModelRequest) => Reply | Promise<Reply>

export interface Refusal extends Breach {
  request: ModelRequest
}

export interface ScriptedModel {
  url: string
  /** The requests that reached the script. */
  requests: ModelRequest[]
  /** The requests that broke one of the API's rules. */
  refusals: Refusal[]
  /** The limit covers the prompt and `max_tokens` together. */
  setContextLimit: (tokens: number) => void
  close: () => void
}

/** How dsh's request for a session's title is known. */
const titleTokens = 64

/** `promptTokens` is what each reply reports. */
export async function startScriptedModel(
  script: Script,
  promptTokens: (request: WireRequest) => number = () => 1000,
): Promise<ScriptedModel> {
  const requests: ModelRequest[] = []
  const refusals: Refusal[] = []
  let contextLimit = realContextLimit
  let replies = 0

  async function answer(request: ModelRequest): Promise<Reply> {
    const breach = breachIn(request.body, contextLimit)
    if (breach) {
      refusals.push({ ...breach, request })
      return { status: 400, error: breach.message }
    }
    if (request.body.max_tokens === titleTokens) return { text: 'A session' }
    requests.push(request)
    return script(request)
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = (await json(incoming)) as WireRequest
    const reply = await answer(requestOf(incoming, body)).catch((error: unknown): Reply => ({
      status: 400,
      error: `The script failed: ${String(error)}`,
    }))
    if ('status' in reply) return sendFailure(response, reply)
    const exchange = { serial: ++replies, isThinking: isThinking(body), promptTokens: promptTokens(body) }
    sendCompletion(response, reply, exchange)
  }

  const server = createServer(
    (incoming, response) => void serve(incoming, response).catch(() => response.destroy()),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  return {
    url: `http://127.0.0.1:${port}`,
    requests,
    refusals,
    setContextLimit: (tokens) => void (contextLimit = tokens),
    close: () => server.close().closeAllConnections(),
  }
}

function requestOf({ headers }: IncomingMessage, body: WireRequest): ModelRequest {
  const textsOf = (role: string): string[] =>
    body.messages.filter((message) => message.role === role).map(textOf)
  const sessionId = String(headers['x-deepseek-harness-session-id'])
  return {
    sessionId,
    isChild: sessionId.startsWith('troupe-'),
    model: body.model,
    prompt: textsOf('user')[0] ?? '',
    step: textsOf('assistant').length,
    toolNames: body.tools?.map((tool) => tool.function.name) ?? [],
    toolResults: textsOf('tool'),
    text: body.messages.map(textOf).join('\n'),
    images: imagesIn(body),
    body,
  }
}
