// What contestants' own tests say of each other's code. docs/reference/cross-tests.md gives the rules.
import * as z from 'zod'
import { messageSchema } from '../base/message.ts'

/** One test set on one code. */
const cellSchema = z.object({
  /** A contestant, or `base`. */
  code: z.string(),
  passed: z.boolean(),
  /** The check that failed, or else the first that ran. The rest is of that check. */
  command: z.string(),
  runs: z.number(),
  failure: messageSchema.nullable(),
  /** The lines of its output that tell of the first failure. */
  assertion: z.string(),
  /** The name of its whole log, in the run's folder of logs. */
  log: z.string(),
})
export type Cell = z.infer<typeof cellSchema>

/** A contestant's new and edited tests. */
const testSetSchema = z.object({
  owner: z.string(),
  files: z.array(z.string()),
  status: z.enum(['evidence', 'failsOnOwnCode', 'passesOnBase', 'void']),
  /** Its owner fails existing tests, and passes them as it has edited them, which the base does not. */
  changesExpectations: z.boolean(),
  /** With `changesExpectations`, the patch of those edits. */
  edits: z.string(),
  cells: z.array(cellSchema),
})
export type TestSet = z.infer<typeof testSetSchema>

export const crossTestsSchema = z.object({
  sets: z.array(testSetSchema),
  /** The time ran out. Some sets without the others would favour their owners, so there are none. */
  isCutShort: z.boolean(),
})
export type CrossTests = z.infer<typeof crossTestsSchema>

export const noCrossTests: CrossTests = { sets: [], isCutShort: false }

type Sets = Pick<TestSet, 'owner' | 'status' | 'changesExpectations'> & {
  cells: Pick<Cell, 'code' | 'passed'>[]
}

export function evidenceAmong<Set extends Sets>(sets: Set[]): Set[] {
  return sets.filter(({ status }) => status === 'evidence')
}

function passes({ cells }: Sets, id: string): boolean {
  return cells.some(({ code, passed }) => code === id && passed)
}

/** Its own set is among those that it passes. */
export function tallyOf(sets: Sets[], id: string): { passed: number; failed: number; failsOwn: boolean } {
  const evidence = evidenceAmong(sets)
  const passed = evidence.filter((set) => passes(set, id)).length
  const failsOwn = sets.some(({ owner, status }) => owner === id && status === 'failsOnOwnCode')
  return { passed, failed: evidence.length - passed, failsOwn }
}

/** Those who changed what existing tests expect, and the ones among them who agree with another. One direction is enough, or a stricter test would cost its author. */
export function expectationChangers(sets: Sets[]): { all: string[]; agreeing: string[] } {
  const changed = evidenceAmong(sets).filter(({ changesExpectations }) => changesExpectations)
  const agreeing = changed.filter((one) =>
    changed.some((other) => other !== one && (passes(one, other.owner) || passes(other, one.owner))),
  )
  return { all: changed.map(({ owner }) => owner), agreeing: agreeing.map(({ owner }) => owner) }
}
