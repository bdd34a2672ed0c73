// What becomes of one attempt.

export interface AttemptResult {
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
export type CandidateCheck =
  { candidate: Candidate; verdict: null } | { candidate: Candidate | null; verdict: AttemptResult }

export function unmeasured(outcome: 'rejected' | 'failed', reason: string): AttemptResult {
  return { outcome, metric: null, gain: null, otherMetrics: {}, reason }
}

export function repeatOf({ number, outcome, metric }: AttemptResult & { number: number }): AttemptResult {
  const reason = `It repeats ${number === 0 ? 'the baseline' : `attempt ${number}`}, so it was not measured again.`
  return { ...unmeasured(outcome === 'failed' ? 'failed' : 'rejected', reason), metric }
}
