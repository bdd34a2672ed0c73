// What the page knows of the server's state.
import { keepPreviousData, QueryClient, useQuery } from '@tanstack/react-query'
import type { Input, Method, Output } from '../../host/web/contract.ts'
import { exchange, NoAnswer, Refusal, useIsConnected } from './api.ts'

// dsh is on this machine, so the browser's idea of being offline means nothing. A view that closes forgets its data.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, gcTime: 0 },
    mutations: { networkMode: 'always' },
  },
})

export const everySecond = 1000
const retryMs = 2000
/** A dsh that has been stopped accepts a connection, and never answers. */
const answerMs = 20_000

export interface Fetched<Data> {
  data?: Data
  /** The server's refusal. `NoAnswerNotice` tells of a server that gives no answer. */
  error?: string
  /** The data belongs to the previous input. */
  isOutdated: boolean
}

interface Held<Data> extends Omit<Fetched<Data>, 'isOutdated'> {
  /** Absent if the latest try failed. */
  cursor?: string
}

interface QueryOptions {
  /** Polls this often, while the page is visible. */
  everyMs?: number
  /** Shows the previous input's data until the new one's has come. */
  keepsPrevious?: boolean
}

/** A null input asks nothing. Whatever failed is asked again until it works, so an error clears when its cause does. */
export function useServer<M extends Method>(
  method: M,
  input: Input<M> | null,
  { everyMs, keepsPrevious }: QueryOptions = {},
): Fetched<Output<M>> {
  const queryKey = [method, input]
  const { data: held, isPlaceholderData } = useQuery<Held<Output<M>>>(
    {
      queryKey,
      enabled: input !== null,
      queryFn: ({ signal }) => ask(method, input as Input<M>, queryClient.getQueryData(queryKey), signal),
      refetchInterval: ({ state }) => everyMs ?? (state.data?.cursor === undefined && retryMs),
      placeholderData: keepsPrevious ? keepPreviousData : undefined,
    },
    queryClient,
  )
  return { data: held?.data, error: held?.error, isOutdated: isPlaceholderData }
}

/** A failure is held as a value, because the library would take a thrown one off the screen during each retry. */
async function ask<M extends Method>(
  method: M,
  input: Input<M>,
  last: Held<Output<M>> | undefined,
  signal: AbortSignal,
): Promise<Held<Output<M>>> {
  const timer = setTimeout(() => useIsConnected.setState(false), answerMs)
  try {
    return { data: last?.data, ...(await exchange(method, input, last?.cursor, signal)) }
  } catch (error) {
    if (error instanceof NoAnswer) return { data: last?.data }
    if (error instanceof Refusal) return { error: error.message }
    throw error
  } finally {
    clearTimeout(timer)
  }
}

/** Resolves once all that is on the screen has been read again. */
export function refresh(): Promise<void> {
  return queryClient.invalidateQueries()
}
