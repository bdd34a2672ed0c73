import { useEffect, useState } from 'react'
import type { Input, Method, Output } from '../host/web/contract.ts'
import { exchange, messageOf } from './api.ts'
import { createStore } from './store.ts'

export interface Fetched<Data> {
  data?: Data
  error?: string
}

/** Goes up after each action, so that whatever is polled shows its effect at once. */
const revision = createStore(0)

export const everySecond = 1000

/** With an interval it polls, while the page is visible. A null input asks nothing. */
export function useServer<M extends Method>(
  method: M,
  input: Input<M> | null,
  intervalMs?: number,
): Fetched<Output<M>> {
  const key = JSON.stringify([method, input])
  const [state, setState] = useState<Fetched<Output<M>> & { key?: string }>({})
  const current = revision.use()

  useEffect(() => {
    if (input === null) return undefined
    const stop = new AbortController()
    let cursor: string | undefined
    let timer: number | undefined
    async function ask(asked: Input<M>): Promise<void> {
      if (cursor === undefined || !document.hidden) {
        try {
          const reply = await exchange(method, asked, cursor, stop.signal)
          cursor = reply.cursor
          if ('data' in reply) setState({ key, data: reply.data })
        } catch (error) {
          cursor = ''
          if (!stop.signal.aborted)
            setState((last) => ({
              key,
              data: last.key === key ? last.data : undefined,
              error: messageOf(error),
            }))
        }
      }
      if (intervalMs !== undefined && !stop.signal.aborted)
        timer = window.setTimeout(() => void ask(asked), intervalMs)
    }
    void ask(input)
    return () => {
      stop.abort()
      clearTimeout(timer)
    }
  }, [key, intervalMs, current])

  return state.key === key ? state : {}
}

export interface Action {
  run: (work: () => Promise<unknown>) => void
  isBusy: boolean
  error?: string
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isBusy: false })
  function run(work: () => Promise<unknown>): void {
    setState({ isBusy: true })
    void work()
      .then(() => undefined, messageOf)
      .then((error) => {
        setState({ isBusy: false, error })
        revision.set(revision.get() + 1)
      })
  }
  return { ...state, run }
}
