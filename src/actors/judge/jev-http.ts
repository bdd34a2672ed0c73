// One HTTP exchange with Jev.
import type { Dispatcher } from 'undici'
import * as z from 'zod'

export type JevQuestion = { instructions: string } & (
  | { type: 'noul'; criteria: { true: string; false: string } }
  | { type: 'choice'; criteria: Record<string, string> }
  | { type: 'score'; criteria: string[] }
)

const probability = z.number().min(0).max(1)
const probabilities = z.record(z.string(), probability)
const tokens = z.number().min(0).nullish()

const replySchema = z.object({
  answers: z.record(
    z.string(),
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('noul'), noul: probability }),
      z.object({ type: z.literal('choice'), probabilities }),
      z.object({ type: z.literal('score'), probabilities }),
    ]),
  ),
  usage: z
    .object({ input_tokens: tokens, output_tokens: tokens, truncated: z.unknown().optional() })
    .nullish(),
})
export type JevReply = z.infer<typeof replySchema>

/**
 * How a failure is handled. `retry`: try once more, then cool down. `shorten`: try once more with less text.
 * `request`: give up on this request. `task`: stop asking Jev for the rest of the task.
 */
export type Cost = 'retry' | 'shorten' | 'request' | 'task'

/** The message is always a fixed code, never the server's own text, which could contain the key. */
export class JevFailure extends Error {
  readonly cost: Cost
  readonly retryAfterMs: number | undefined

  constructor(reason: string, cost: Cost, retryAfterMs?: number) {
    super(reason)
    this.cost = cost
    this.retryAfterMs = retryAfterMs
  }
}

export interface Call {
  endpoint: string
  key: string
  body: string
  timeoutMs: number
  signal: AbortSignal
}

const largestReplyBytes = 1_048_576

export class JevHttp {
  #dispatcher: Promise<Dispatcher | undefined> | undefined

  async post({ endpoint, key, body, timeoutMs, signal }: Call): Promise<JevReply> {
    const { origin, pathname, search } = new URL(endpoint)
    const dispatcher = await (this.#dispatcher ??= openDispatcher())
    if (dispatcher === undefined) throw new JevFailure('bad-proxy', 'task')
    const timeout = AbortSignal.timeout(timeoutMs)
    const response = await dispatcher
      .request({
        origin,
        path: pathname + search,
        method: 'POST',
        headers: {
          authorization: `Bearer ${key}`,
          'content-type': 'application/json',
          'user-agent': 'dsh-troupe',
        },
        body,
        signal: AbortSignal.any([signal, timeout]),
      })
      .then(async ({ statusCode, headers, body: reply }) => ({
        statusCode,
        headers,
        text: await reply.text(),
      }))
      .catch(() => {
        signal.throwIfAborted()
        throw new JevFailure(timeout.aborted ? 'timeout' : 'unreachable', 'retry')
      })
    if (response.statusCode !== 200) throw failureOf(response.statusCode, response.text, response.headers)
    try {
      return replySchema.parse(JSON.parse(response.text))
    } catch {
      throw new JevFailure('malformed-reply', 'retry')
    }
  }

  async close(): Promise<void> {
    await (await this.#dispatcher)?.destroy()
  }
}

/** Undefined if a proxy variable is not a valid URL. */
async function openDispatcher(): Promise<Dispatcher | undefined> {
  // Most people have no key, and need not wait for undici to load. Bundled, it has only a default export.
  const { default: undici } = await import('undici')
  try {
    return new undici.EnvHttpProxyAgent({
      httpProxy: proxyIn('http_proxy'),
      httpsProxy: proxyIn('https_proxy'),
      maxResponseSize: largestReplyBytes,
    })
  } catch {
    return undefined
  }
}

/** Adds a missing scheme: curl and git accept a bare `host:port`, so proxy variables often hold one. */
function proxyIn(variable: string): string | undefined {
  const address = process.env[variable] ?? process.env[variable.toUpperCase()]
  return !address || address.includes('://') ? address : `http://${address}`
}

type Headers = Dispatcher.ResponseData['headers']

function failureOf(status: number, text: string, headers: Headers): JevFailure {
  if (status === 403 && !text.trimStart().startsWith('{')) return new JevFailure('firewall', 'request')
  if (status === 401 || status === 403) return new JevFailure('authentication', 'task')
  if (status === 402) return new JevFailure('billing', 'task')
  if (status === 429) return new JevFailure('rate-limited', 'retry', retryAfterOf(headers))
  if (status === 413 || text.includes('max_tokens_exceeded')) return new JevFailure('too-large', 'shorten')
  if (status === 408 || status >= 500) return new JevFailure(`http-${status}`, 'retry', retryAfterOf(headers))
  // Anything else, such as a 404 or a redirect, says that the endpoint is wrong.
  return new JevFailure(`http-${status}`, [400, 415, 422].includes(status) ? 'request' : 'task')
}

function retryAfterOf(headers: Headers): number | undefined {
  const after = String(headers['retry-after'])
  return [Number(headers['retry-after-ms']), Number(after) * 1000, Date.parse(after) - Date.now()].find(
    Number.isFinite,
  )
}
