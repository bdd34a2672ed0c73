// How long a research run is likely to take, and whether its caps leave room to keep anything.
import * as z from 'zod'
import { counted, duration } from '../../../machines/base/amounts.ts'
import { joined, msg, type Message } from '../../../machines/base/message.ts'
import type { Ending } from '../../../machines/lifecycle/ending.ts'
import type { Store } from '../../store/store.ts'
import { baseGatesKey } from '../../work/measuring/measurer.ts'
import { leastPairs } from '../../work/measuring/pairs.ts'
import { mean } from '../../work/measuring/statistics.ts'
import { holdoutTrialKey } from './holdout.ts'
import type { ResearchSpec } from './spec.ts'

export interface Timing {
  evaluationMs: number
  gatesMs: number
  holdoutMs: number
}

/** Where a run stands. `activeMs` is its time at work so far. */
export interface Standing {
  store: Store
  runId: string
  spec: ResearchSpec
  isNoisy: boolean
  activeMs: number
}

const minuteMs = 60_000
/** A guess, until a proposer of this run has finished. */
const usualProposerMs = 3 * minuteMs
const runsPerAttempt = { noisy: 3.5, steady: 1.5 }
const finalRuns = 8

/** As the baseline took. */
export function timingOf({ measurements, effects }: Store, runId: string): Timing {
  return {
    evaluationMs: mean(measurements.ofBaseline(runId).map(({ ms }) => ms)) || 0,
    gatesMs: effects.recall(baseGatesKey(runId), z.number())?.result ?? 0,
    holdoutMs: measurements.get(runId, holdoutTrialKey)?.ms ?? 0,
  }
}

export function forecast({ store, runId, spec, isNoisy, activeMs }: Standing): Message {
  const { evaluationMs, gatesMs, holdoutMs } = timingOf(store, runId)
  const made = store.attempts.count(runId)
  const left = Math.max(0, spec.maxExperiments - made)
  const proposerMs = made === 0 ? usualProposerMs : store.agentSessions.spentByRun(runId).ms / made
  const attemptMs =
    proposerMs / spec.parallel + gatesMs + runsPerAttempt[isNoisy ? 'noisy' : 'steady'] * evaluationMs
  const searchMs = left * attemptMs
  const allMs = searchMs + gatesMs + finalRuns * (evaluationMs + holdoutMs)
  return joined([
    msg`One evaluation takes ${duration(evaluationMs)}. With ${counted(left, 'attempt')} to go and the final verification, the run is likely to take another ${duration(allMs)}, if a proposer takes ${duration(proposerMs)}.`,
    activeMs + searchMs > spec.ceilings.run.ms &&
      msg`Its time ceiling of ${duration(spec.ceilings.run.ms)} is likely to end the attempts sooner.`,
  ])
}

/** The pause for a run whose caps are too tight to confirm any gain. */
export function lackOfRoom(standing: Standing, maxConfirmMs: number): Ending | null {
  const { store, runId, spec, isNoisy, activeMs } = standing
  const { evaluationMs, holdoutMs } = timingOf(store, runId)
  const made = store.attempts.count(runId)
  const pause = (limit: Ending['limit'], reason: Message, flag: string, ms: number): Ending => ({
    status: 'paused',
    by: 'troupe',
    limit,
    reason,
    remedy: msg`A person can give it more: \`troupe extend ${runId} ${spec.maxExperiments - made} ${flag} ${Math.ceil(ms / minuteMs)}\`.`,
  })

  // The last pair need only begin in time. A steady hold-out must show twice that it is steady.
  const slowestMs = isNoisy ? Math.max(evaluationMs, holdoutMs) : holdoutMs
  if (2 * (isNoisy ? leastPairs - 1 : 1) * slowestMs >= maxConfirmMs) {
    const reason = msg`One evaluation takes ${duration(slowestMs)}, so the ${duration(maxConfirmMs)} that maxConfirmMs allows is too little to confirm any gain.`
    return pause('maxConfirmMs', reason, '--max-confirm-minutes', 4 * leastPairs * slowestMs)
  }
  const [neededMs, leftMs] = [(1 + 2 * leastPairs) * evaluationMs, spec.ceilings.run.ms - activeMs]
  const hasBegun = made + store.attempts.open(runId).length > spec.extendedAt
  if (!isNoisy || hasBegun || neededMs <= leftMs) return null
  const reason = msg`Confirming a gain takes ${duration(neededMs)}, and the run's time ceiling leaves ${duration(leftMs)}.`
  return pause(
    'max_minutes',
    reason,
    '--max-minutes',
    activeMs + (spec.maxExperiments - made) * (neededMs + usualProposerMs),
  )
}
