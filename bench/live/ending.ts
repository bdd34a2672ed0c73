import { CONTEXT_WINDOW_EXCEEDED_CODE } from '@deepseek-ai/dsh-llm'
import { TroupeError } from '../../src/actors/base/errors.ts'
import type { CaseResult } from './results.ts'
import { isJev, type Entry } from './spend.ts'

export interface Exit {
  timedOut: boolean
  exitCode?: number
}

/** Throws where the fault is not the arm's. Such a case has no result, and is run again. */
export function endingOf({ timedOut, exitCode }: Exit, entries: Entry[], log: string): CaseResult['end'] {
  const unfinished = (cause: string, remedy = `See ${log}, and run the same command again.`): TroupeError =>
    new TroupeError(cause, remedy)
  const sent = entries.filter(({ refusal }) => refusal === undefined)
  const last = sent.findLast((entry) => !isJev(entry))
  const jev = sent.filter(isJev)
  const refused = entries.find(({ refusal }) => refusal !== undefined)
  const unpriced = entries.find(({ refusal }) => refusal === 'no-price')

  if (unpriced)
    throw unfinished(
      `${unpriced.model} has no known price.`,
      'Give it under `prices` in --config, with a new --out.',
    )
  if (jev.length > 0 && jev.every(({ failure }) => failure !== undefined))
    throw unfinished(`Jev never answered (${jev[0]?.failure}).`, 'Check JEV_API_KEY and turn.jevEndpoint.')
  if (refused?.refusal === 'max-usd' || refused?.refusal === 'max-requests') return refused.refusal
  if (last === undefined) throw unfinished('dsh made no model request.')
  if (exitCode === 0 && !timedOut) return 'finished'
  if (last.failure !== undefined && last.failure !== CONTEXT_WINDOW_EXCEEDED_CODE)
    throw unfinished(`The provider failed (${last.failure}).`)
  if (timedOut) return 'max-minutes'
  if (exitCode === undefined) throw unfinished('dsh was killed.')
  return 'failed'
}
