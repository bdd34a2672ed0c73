// What a person asks the server to do.
import { useMutation } from '@tanstack/react-query'
import { useEffect, useId } from 'react'
import { t } from '../language.ts'
import { NoAnswer, useIsConnected } from './api.ts'
import { queryClient, refresh } from './queries.ts'

export interface Action<Result = unknown> {
  /** Does nothing while an earlier call is at work. */
  run: (work: () => Promise<Result>) => void
  /** Why its button is disabled, while it is at work. */
  whyNot: string | undefined
  result?: Result
  error?: string
}

/** Its result and its error are cleared when `inputs` change. A missing answer is cleared when dsh is back. */
export function useAction<Result>(inputs: unknown = null): Action<Result> {
  const mutationKey = [useId()]
  const { mutate, reset, isPending, data, error, variables } = useMutation(
    {
      mutationKey,
      mutationFn: ({ work }: { work: () => Promise<Result>; key: string }) => work(),
      onSettled: refresh,
    },
    queryClient,
  )
  const key = JSON.stringify(inputs)
  const isConnected = useIsConnected()
  const isStale =
    !isPending &&
    variables !== undefined &&
    (variables.key !== key || (error instanceof NoAnswer && isConnected))
  useEffect(() => {
    if (isStale) reset()
  }, [isStale, reset])

  return {
    run: (work) => {
      if (queryClient.isMutating({ mutationKey }) === 0) mutate({ work, key })
    },
    whyNot: isPending ? t('It is under way.', '正在进行。') : undefined,
    result: isStale ? undefined : data,
    error: isStale || error === null ? undefined : error instanceof NoAnswer ? noAnswerText() : error.message,
  }
}

function noAnswerText(): string {
  return t(
    'This got no answer from dsh, so it may not have happened.',
    'dsh 没有回应此操作，因此它可能并未执行。',
  )
}
