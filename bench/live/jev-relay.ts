// Stands between Troupe and Jev, so that Jev is metered like any model and its key never enters dsh.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { EnvHttpProxyAgent, request } from 'undici'
import { z } from 'zod'
import { turnSettingsSchema } from '../../src/actors/config/turn.ts'
import type { Usage } from '../../src/machines/base/prices.ts'
import { admit, noUsage, type PlanMeter } from './spend.ts'

export interface JevRelay {
  /** For Troupe's `turn` section. */
  settings: { apiKey: string; jevEndpoint: string }
  [Symbol.asyncDispose](): Promise<void>
}

const replySchema = z.object({
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number().nullish() }),
})

export async function startJevRelay(meter: PlanMeter, key: string): Promise<JevRelay> {
  const { jevEndpoint, jevModel: model } = turnSettingsSchema.parse(meter.plan.turn)
  const apiKey = randomUUID()
  const dispatcher = new EnvHttpProxyAgent()

  async function relay(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (incoming.headers.authorization !== `Bearer ${apiKey}`) return void response.writeHead(401).end()
    const body = await text(incoming)
    const { refusal, settle } = admit(meter, { provider: 'jev', model }, body.length)
    if (refusal !== undefined) return void response.writeHead(402).end()
    try {
      const headers = {
        authorization: `Bearer ${key}`,
        'content-type': 'application/json',
        'user-agent': 'dsh-troupe',
      }
      const reply = await request(jevEndpoint, { method: 'POST', headers, body, dispatcher })
      const answer = await reply.body.text()
      if (reply.statusCode === 200) settle(usageIn(answer))
      else settle(noUsage, `http-${reply.statusCode}`)
      const waits = Object.entries(reply.headers).filter(([header]) => header.startsWith('retry-after'))
      response.writeHead(reply.statusCode, Object.fromEntries(waits)).end(answer)
    } catch (error) {
      // With the relay closed, the request was cut off here, and may well be billed.
      if (server.listening) settle(noUsage, 'unreachable')
      throw error
    }
  }

  const server = createServer(
    (incoming, response) => void relay(incoming, response).catch(() => response.destroy()),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  return {
    settings: { apiKey, jevEndpoint: `http://127.0.0.1:${port}/` },
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections()
      await dispatcher.destroy()
    },
  }
}

function usageIn(answer: string): Usage | undefined {
  const usage = replySchema.safeParse(JSON.parse(answer)).data?.usage
  return usage && { ...noUsage, inputTokens: usage.input_tokens, outputTokens: usage.output_tokens ?? 0 }
}
