// A stand-in for Jev, on loopback. It refuses whatever the real service, or a smaller one, is known to refuse.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { z } from 'zod'

export const jevKey = 'jev-stand-in-key-0123456789'

const instructions = z.string().min(1)
const question = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('noul'),
    instructions,
    criteria: z.strictObject({ true: z.string(), false: z.string() }).optional(),
  }),
  z.strictObject({
    type: z.literal('choice'),
    instructions,
    criteria: z
      .record(z.string(), z.string().nullable())
      .refine((options) => Object.keys(options).length <= 100),
  }),
  z.strictObject({ type: z.literal('score'), instructions, criteria: z.array(z.string()).min(2).max(10) }),
])
const requestSchema = z.strictObject({
  model: z.string().min(1),
  state: z.union([z.string(), z.record(z.string(), z.any()), z.array(z.any())]),
  questions: z.record(z.string(), question),
})
export type JevRequest = z.infer<typeof requestSchema>

export type Fault =
  { status: number; body?: string | object; headers?: Record<string, string> } | 'hang' | 'reset'

/** A noul's chance, a choice's option, or a score's level. */
export type Opinion = (id: string, request: JevRequest) => number | string | undefined

export async function startJev(opinion: Opinion = () => undefined) {
  const requests: (JevRequest & { at: number; raw: string })[] = []
  const faults: (Fault | undefined)[] = []
  const refused: number[] = []

  function answerOf(id: string, request: JevRequest) {
    const { type, criteria } = request.questions[id]!
    const given = opinion(id, request)
    if (type === 'noul') return { type, noul: given ?? 0.9 }
    const options = Object.keys(criteria)
    const picked = String(given ?? options[0])
    const probabilities = Object.fromEntries(
      options
        .reverse()
        .map((option) => [option, options.includes(picked) ? Number(option === picked) : 1 / options.length]),
    )
    return { type, [type]: given, confidence: 1, probabilities }
  }

  function outcomeOf(raw: string, headers: Record<string, unknown>): Fault {
    const refuse = (status: number, detail: unknown) => (refused.push(status), { status, body: { detail } })
    if (!headers['user-agent'] || !headers.authorization) return refuse(403, 'Forbidden')
    if (headers.authorization !== `Bearer ${jevKey}`)
      return refuse(401, `Bad key: ${headers.authorization as string}`)
    if (headers['content-type'] !== 'application/json' || headers['content-encoding'])
      return refuse(415, 'Unsupported')
    const { data: request, error } = requestSchema.safeParse(JSON.parse(raw))
    if (request === undefined) return refuse(422, error.issues)
    if (/(?<!\\)\\ud[89a-f]/.test(raw)) return refuse(400, 'A split surrogate pair')
    if (Object.keys(request.questions).length > 64 || JSON.stringify(request.state).length > 50_000)
      return refuse(413, 'Too large')
    if (Buffer.byteLength(raw) / 3 > 24_000) return refuse(400, { error_type: 'max_tokens_exceeded' })
    requests.push({ ...request, raw, at: Date.now() })
    const answers = Object.fromEntries(
      Object.keys(request.questions).map((id) => [id, answerOf(id, request)]),
    )
    return (
      faults.shift() ?? {
        status: 200,
        body: {
          model: request.model,
          answers,
          usage: { input_tokens: 1000, output_tokens: null },
          cost: '0',
        },
      }
    )
  }

  const server = createServer((incoming, response) => {
    void text(incoming).then((raw) => {
      const isRightPlace = incoming.method === 'POST' && incoming.url === '/v1/systemone'
      const outcome = isRightPlace ? outcomeOf(raw, incoming.headers) : { status: 404 }
      if (outcome === 'reset') response.destroy()
      if (typeof outcome === 'string') return
      const { status, headers, body = '' } = outcome
      response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const { port } = server.address() as AddressInfo
  return {
    port,
    requests,
    faults,
    refused,
    settings: { apiKey: jevKey, jevEndpoint: `http://127.0.0.1:${port}/v1/systemone` },
  }
}
