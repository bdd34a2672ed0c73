// What becomes of one attempt.
import { z } from 'zod'
import type { AgentEnd } from '../agent-end.ts'
import type { Reading } from './metric.ts'

export const directionSchema = z.enum(['minimize', 'maximize'])
export type Direction = z.infer<typeof directionSchema>

/** The best so far: the baseline until something is kept. */
export const incumbentSchema = z.object({ commit: z.string(), metric: z.number() })
export type Incumbent = z.infer<typeof incumbentSchema>

export interface Verdict {
  outcome: 'kept' | 'rejected' | 'failed'
  metric: number | null
  reason: string
}

export interface Candidate {
  commit: string
  tree: string
}

/** What a proposer left in its worktree. Only a `new` candidate is worth measuring. */
export type Capture =
  | { kind: 'new'; candidate: Candidate }
  | { kind: 'repeat'; candidate: Candidate; earlier: Verdict & { number: number } }
  | { kind: 'unusable'; candidate: Candidate | null; problem: string }

export function isBetter(metric: number, than: number, direction: Direction): boolean {
  return direction === 'minimize' ? metric < than : metric > than
}

export function judgeReading(reading: Reading, best: number, direction: Direction): Verdict {
  if ('problem' in reading) return failure(reading.problem)
  const { metric } = reading
  return isBetter(metric, best, direction)
    ? { outcome: 'kept', metric, reason: `It improved on ${best}.` }
    : { outcome: 'rejected', metric, reason: `It is no better than ${best}.` }
}

export function judgeUnfinished(proposal: AgentEnd): Verdict {
  return failure(proposal.problem)
}

export function judgeUnmeasured(capture: Exclude<Capture, { kind: 'new' }>): Verdict {
  if (capture.kind === 'unusable') return failure(capture.problem)
  const { number, outcome, metric } = capture.earlier
  return {
    outcome: outcome === 'failed' ? 'failed' : 'rejected',
    metric,
    reason: `It repeats ${number === 0 ? 'the baseline' : `attempt ${number}`}, so it was not measured again.`,
  }
}

function failure(reason: string): Verdict {
  return { outcome: 'failed', metric: null, reason }
}
