import { createHash } from 'node:crypto'
import type { Registration } from '../../config/evaluator.ts'
import { storageOf } from '../../workspace/repository.ts'
import type { Workspace } from '../../workspace/schema.ts'

export const seedVariable = 'TROUPE_SEED'

/** From 0 to 2³¹ − 1, which every library takes. A measurement that a kill cut off gets the same seed again. */
export function seedFor(runId: string, name: string): number {
  return createHash('sha256').update(`${runId}/${name}`).digest().readUInt32BE() >>> 1
}

/** Whether the evaluator's arguments, or any of the base's files, name the variable. */
export async function usesSeed({ args }: Registration, { repository, base }: Workspace): Promise<boolean> {
  if (args.some((arg) => arg.includes(seedVariable))) return true
  const grep = ['grep', '-I', '--files-with-matches', '--fixed-strings', seedVariable, base]
  return (await storageOf(repository).text(grep, { okCodes: [0, 1] })) !== ''
}
