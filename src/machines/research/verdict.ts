// What becomes of one attempt, and of a run.
import { z } from 'zod'

export const directionSchema = z.enum(['minimize', 'maximize'])
export type Direction = z.infer<typeof directionSchema>

export interface Verdict {
  outcome: 'kept' | 'rejected' | 'failed'
  metric: number | null
  /** For a keep: how much better it is than the commit that it was measured against. */
  gain: number | null
  otherMetrics: Record<string, number>
  reason: string
}

export interface Candidate {
  commit: string
  tree: string
  parent: string
}

/** A candidate that goes on, or the end of its attempt. */
export type Passage =
  { candidate: Candidate; verdict: null } | { candidate: Candidate | null; verdict: Verdict }

/** The fresh comparison of the baseline and the best that ends a noisy run. */
export interface Comparison {
  bestCommit: string
  pairs: number
  /** Null with too few pairs. `low` and `high` bound the gain, with 95% confidence. */
  estimate: { baseline: number; best: number; gain: number; low: number; high: number } | null
}

/** Positive if `metric` is the better. */
export function gainOf(metric: number, over: number, direction: Direction): number {
  return direction === 'minimize' ? over - metric : metric - over
}

export function unmeasured(outcome: 'rejected' | 'failed', reason: string): Verdict {
  return { outcome, metric: null, gain: null, otherMetrics: {}, reason }
}

export function repeatOf({ number, outcome, metric }: Verdict & { number: number }): Verdict {
  const reason = `It repeats ${number === 0 ? 'the baseline' : `attempt ${number}`}, so it was not measured again.`
  return { ...unmeasured(outcome === 'failed' ? 'failed' : 'rejected', reason), metric }
}
