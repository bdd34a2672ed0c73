import { counted, dollars, duration } from '../../../machines/base/amounts.ts'
import { joined, msg, type Message } from '../../../machines/base/message.ts'
import { costOf } from '../../../machines/base/prices.ts'
import type { ResearchSpec } from './spec.ts'

/** A guess, which the message states: about 15 requests, with most of each prompt cached. */
const attemptUsage = { inputTokens: 40_000, cachedTokens: 250_000, outputTokens: 10_000 }
/** A rejected attempt is measured once or twice, and a gain up to `maxConfirmRuns` times. */
const measurementsPerAttempt = 4

export function likelyCost(
  { maxExperiments, proposers, ceilings }: ResearchSpec,
  evaluationMs: number,
): Message {
  const attemptTokens = attemptUsage.inputTokens + attemptUsage.cachedTokens + attemptUsage.outputTokens
  const costs = proposers.flatMap(({ price }) => (price === null ? [] : costOf(attemptUsage, price)))
  const usd = (maxExperiments * costs.reduce((sum, cost) => sum + cost, 0)) / costs.length
  const { usd: mostUsd, tokens: mostTokens } = ceilings.run
  const models = proposers.map(({ route }) => route.model).join(', ')
  return joined([
    msg`${counted(maxExperiments, 'attempt')} by ${models}, with about ${duration(maxExperiments * measurementsPerAttempt * evaluationMs)} of measuring.`,
    costs.length === proposers.length
      ? msg`That costs about ${dollars(usd)}, if an attempt takes ${counted(attemptTokens, 'token')}.`
      : msg`The price is not known.`,
    msg`The run stops at ${mostUsd === null ? counted(mostTokens, 'token') : dollars(mostUsd)}.`,
  ])
}
