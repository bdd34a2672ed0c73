// What a comparison has on record.
import { conclusionSchema, type Conclusion } from '../../../machines/compare/verdict.ts'
import type { Store } from '../../store/store.ts'
import { measurementKey, type Pair } from '../../work/measuring/pairs.ts'

export const pairingKey = 'pair'
export const conclusionRecord = { step: 'verdict', schema: conclusionSchema }

/** The pairs of which both sides have been measured, in order. */
export function recordedPairs({ measurements }: Store, runId: string): Pair[] {
  const pairs: Pair[] = []
  for (;;) {
    const [incumbent, candidate] = (['incumbent', 'candidate'] as const).map((side) => {
      const sample = measurements.get(runId, measurementKey(pairingKey, pairs.length + 1, side))
      return sample !== undefined && 'metric' in sample ? sample.metric : undefined
    })
    if (incumbent === undefined || candidate === undefined) return pairs
    pairs.push({ incumbent, candidate })
  }
}

export function recordedConclusion({ effects }: Store, runId: string): Conclusion | undefined {
  return effects.recall({ runId, actor: 'run', step: conclusionRecord.step }, conclusionRecord.schema)?.result
}
