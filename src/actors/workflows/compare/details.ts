import type { Message } from '../../../machines/base/message.ts'
import { verdictOf, type CompareVerdict } from '../../../machines/compare/verdict.ts'
import type { Direction } from '../../../machines/measuring/direction.ts'
import {
  explainFinding,
  verificationSchema,
  type Verification,
} from '../../../machines/measuring/verification.ts'
import { hasVaried } from '../../work/measuring/statistics.ts'
import { pairsSoFar } from '../../work/verification/metric-verifier.ts'
import type { CompareRun, Side } from './spec.ts'

export type SideReport = Pick<Side, 'revision' | 'commit'> & {
  /** One for each pair, in order. */
  values: number[]
}

export interface CompareDetails {
  kind: 'compare'
  evaluator: string
  metricName: string
  /** The unit of every value. Null for bare numbers, and before the first value. */
  unit: string | null
  direction: Direction
  sides: Record<'base' | 'candidate', SideReport>
  maxPairs: number
  noisy: boolean
  /** Both are null unless the run has completed. */
  verdict: CompareVerdict | null
  comparison: Comparison | null
  /** What the verdict rests on. Null until the measuring is over. */
  verification: Verification | null
}

interface Comparison {
  pairs: number
  /** Null with too few pairs. */
  estimate: Record<'base' | 'candidate' | 'gain' | 'low' | 'high', number> | null
  reason: Message
}

export function compareDetails({ store, row, spec }: CompareRun): CompareDetails {
  const { evaluator, sides, maxPairs } = spec
  const verification = store.verdicts.get(row.id, verificationSchema) ?? null
  const concluded = row.status === 'completed' ? verification : null
  const pairs = pairsSoFar(store, row.id, sides.base.measured, sides.candidate.measured, verification?.isCold)
  const [base, candidate] = [pairs.map((pair) => pair.incumbent), pairs.map((pair) => pair.candidate)]
  const reportOf = ({ revision, commit }: Side, values: number[]): SideReport => ({
    revision,
    commit,
    values,
  })
  return {
    kind: 'compare',
    evaluator: evaluator.id,
    metricName: evaluator.metricName,
    unit: store.measurements.firstValue(row.id)?.unit ?? null,
    direction: evaluator.direction,
    sides: { base: reportOf(sides.base, base), candidate: reportOf(sides.candidate, candidate) },
    maxPairs,
    noisy: evaluator.isKnownNoisy || hasVaried(base) || hasVaried(candidate),
    verdict: concluded && verdictOf(concluded),
    comparison: concluded && comparisonIn(concluded),
    verification,
  }
}

function comparisonIn(verification: Verification): Comparison {
  const { pairs, estimate } = verification
  const reason = explainFinding(verification, 'candidate')
  if (estimate === null) return { pairs, estimate, reason }
  const { base, result, ...gain } = estimate
  return { pairs, estimate: { base, candidate: result, ...gain }, reason }
}
