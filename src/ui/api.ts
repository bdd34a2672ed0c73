import type { Input, Method, Output, Reply } from '../host/web/contract.ts'
import { t } from './language.ts'

/** The server's own words: what is wrong, and what to do. */
export class Refusal extends Error {}

/** Older hosts serve the first, and newer ones the second. */
let paths = ['troupe/call', 'api/troupe/call']

export async function exchange<M extends Method>(
  method: M,
  input: Input<M>,
  cursor?: string,
  signal?: AbortSignal,
): Promise<{ cursor: string; data?: Output<M> }> {
  const body = JSON.stringify({
    type: 'client-request',
    rpcId: 'troupe',
    method: 'call',
    payload: { method, input, cursor },
  })
  for (const path of paths) {
    const response = await fetch(new URL(path, document.baseURI), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
      signal,
    })
    if (!response.ok || !response.headers.get('content-type')?.includes('json')) {
      if (response.status === 403)
        throw new Refusal(
          t(
            "dsh lets only a browser on its own machine use Troupe's page. Use /troupe in a session.",
            'dsh 只允许本机的浏览器使用 Troupe 页面。请在会话中使用 /troupe。',
          ),
        )
      if (response.status >= 500) break
      continue
    }
    paths = [path]
    const { value } = ((await response.json()) as { result: { value: Reply<Output<M>> } }).result
    if ('reason' in value) throw new Refusal(`${value.reason}\n${value.remedy}`.trim())
    return value
  }
  throw new Error('No answer.')
}

export async function call<M extends Method>(method: M, input: Input<M>): Promise<Output<M>> {
  return (await exchange(method, input)).data as Output<M>
}

export function messageOf(error: unknown): string {
  return error instanceof Refusal
    ? error.message
    : t('dsh is not answering. Check that it is running.', 'dsh 没有响应，请确认它正在运行。')
}
