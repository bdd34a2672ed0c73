import { create } from 'zustand'
import type { Input, Method, Output, Problem, Reply } from '../../host/web/contract.ts'
import { t } from '../language.ts'
import { sayAll } from '../messages/say.ts'

/** dsh answered, and said no. The message is in the page's language. */
export class Refusal extends Error {
  /** If the input was at fault, what is wrong with each field. */
  readonly problems: Problem[]

  constructor(message: string, problems: Problem[] = []) {
    super(message)
    this.problems = problems
  }
}

export class NoAnswer extends Error {}

/** Whether dsh answered the latest call. */
export const useIsConnected = create<boolean>(() => true)

/** Older hosts serve the first, and newer ones the second. */
let paths = ['troupe/call', 'api/troupe/call']

/** The reply has no `data` if `cursor` is still current. */
export async function exchange<M extends Method>(
  method: M,
  input: Input<M>,
  cursor?: string,
  signal?: AbortSignal,
): Promise<{ cursor: string; data?: Output<M> }> {
  const reply = await post<Output<M>>({ method, input, cursor, codes: true }, signal).catch(
    (error: unknown) => {
      if (error instanceof Refusal) throw error
      signal?.throwIfAborted()
      return undefined
    },
  )
  useIsConnected.setState(reply !== undefined)
  if (reply === undefined) throw new NoAnswer()
  if (!('reason' in reply)) return reply
  const { reason, remedy, problems = [] } = reply
  throw new Refusal(
    sayAll(problems.length > 0 ? problems.map(({ message }) => message) : [reason, remedy]),
    problems,
  )
}

export async function call<M extends Method>(
  method: M,
  input: Input<M>,
  signal?: AbortSignal,
): Promise<Output<M>> {
  return (await exchange(method, input, undefined, signal)).data as Output<M>
}

async function post<Data>(payload: object, signal?: AbortSignal): Promise<Reply<Data> | undefined> {
  const body = JSON.stringify({ type: 'client-request', rpcId: 'troupe', method: 'call', payload })
  for (const path of paths) {
    const headers = { 'content-type': 'application/json' }
    const response = await fetch(new URL(path, document.baseURI), { method: 'POST', headers, body, signal })
    if (response.ok && response.headers.get('content-type')?.includes('json')) {
      paths = [path]
      return ((await response.json()) as { result: { value: Reply<Data> } }).result.value
    }
    if (response.status === 403)
      throw new Refusal(
        t(
          "dsh lets only a browser on its own machine use Troupe's page. Use /troupe in a session.",
          'dsh 只允许本机的浏览器使用 Troupe 页面。请在会话中使用 /troupe。',
        ),
      )
    if (response.status >= 500) break
  }
  return undefined
}
