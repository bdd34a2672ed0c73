import type { Conclusion } from '../../../machines/compare/verdict.ts'
import type { Direction } from '../../../machines/measuring/direction.ts'
import { recordedConclusion, recordedPairs } from './records.ts'
import type { CompareRun, Side } from './spec.ts'

export type SideReport = Pick<Side, 'revision' | 'commit'> & {
  /** One for each pair, in order. */
  values: number[]
}

export interface CompareDetails {
  kind: 'compare'
  evaluator: string
  metricName: string
  direction: Direction
  sides: Record<'base' | 'candidate', SideReport>
  maxPairs: number
  noisy: boolean
  /** Both are null unless the run has completed. */
  verdict: Conclusion['verdict'] | null
  comparison: Pick<Conclusion, 'pairs' | 'estimate' | 'reason'> | null
}

export function compareDetails({ store, row, spec }: CompareRun): CompareDetails {
  const { evaluator, sides, maxPairs } = spec
  const pairs = recordedPairs(store, row.id)
  const conclusion = row.status === 'completed' ? recordedConclusion(store, row.id) : undefined
  const reportOf = ({ revision, commit }: Side, values: number[]): SideReport => ({
    revision,
    commit,
    values,
  })
  return {
    kind: 'compare',
    evaluator: evaluator.id,
    metricName: evaluator.metricName,
    direction: evaluator.direction,
    sides: {
      base: reportOf(
        sides.base,
        pairs.map(({ incumbent }) => incumbent),
      ),
      candidate: reportOf(
        sides.candidate,
        pairs.map(({ candidate }) => candidate),
      ),
    },
    maxPairs,
    noisy: evaluator.isKnownNoisy || store.measurements.haveVaried(row.id),
    verdict: conclusion?.verdict ?? null,
    comparison: conclusion
      ? { pairs: conclusion.pairs, estimate: conclusion.estimate, reason: conclusion.reason }
      : null,
  }
}
