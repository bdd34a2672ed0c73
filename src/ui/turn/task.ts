import type { Output } from '../../host/web/contract.ts'
import { jevTrouble } from '../words.ts'

export type Task = NonNullable<Output<'task'>>

export function compacts({ features }: Task): boolean {
  return features !== null && features.compaction.length > 0
}

/** Why Jev was given up in this task, or did not answer when it was last asked. */
export function jevTroubleIn({ jevStopped, records }: Task): string | undefined {
  const latest = records.findLast((record) => record.type === 'decision' && record.reason !== 'resting')
  return jevTrouble(jevStopped ?? (latest?.type === 'decision' ? latest.reason : null))
}
