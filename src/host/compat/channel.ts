import type { Context } from '@deepseek-ai/cordis'
import * as z from 'zod'
import { optionalService } from './profile.ts'

type Answer = (payload: unknown, signal: AbortSignal) => Promise<unknown>

interface Connection {
  fetch?: {
    register(route: {
      path: string
      methods: string[]
      requestBody: 'buffered'
      fetch: (request: Request) => Promise<Response>
    }): () => unknown
  }
  rpc: {
    handle(
      channel: string,
      handler: (endpoint: string, ...rest: Parameters<Answer>) => Promise<unknown>,
      options: object,
    ): unknown
  }
}

/**
 * Serves the page's calls by a `fetch` route on newer hosts, and by `rpc` on older ones. dsh checks the host
 * and origin of both, and the JSON envelope is the same. `rpc` has no login, so it is limited to loopback.
 */
export function mountChannel(ctx: Context, answer: Answer): void {
  const reply = async (...args: Parameters<Answer>): Promise<object> => ({
    ok: true,
    value: await answer(...args),
  })
  ctx.inject(['connection', 'webServer'], (scope) => {
    const { fetch: routes, rpc } = optionalService<Connection>(scope, 'connection') ?? {}
    if (routes === undefined)
      return void rpc?.handle('/troupe', (_, payload, signal) => reply(payload, signal), {
        authority: 'loopback',
      })
    async function fetch(request: Request): Promise<Response> {
      const { payload } =
        z.object({ payload: z.unknown() }).safeParse(await request.json().catch(() => null)).data ?? {}
      return Response.json({ result: await reply(payload, request.signal) })
    }
    scope.effect(() =>
      routes.register({ path: '/api/troupe/call', methods: ['POST'], requestBody: 'buffered', fetch }),
    )
  })
}
