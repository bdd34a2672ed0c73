import { createHash } from 'node:crypto'

export const seedVariable = 'TROUPE_SEED'

/** From 0 to 2³¹ − 1, which every library takes. A measurement that a kill cut off gets the same seed again. */
export function seedFor(runId: string, name: string): number {
  return createHash('sha256').update(`${runId}/${name}`).digest().readUInt32BE() >>> 1
}
