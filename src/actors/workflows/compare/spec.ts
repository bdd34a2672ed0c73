import * as z from 'zod'
import { measuredSpecSchema } from '../../work/measuring/spec.ts'
import { dependencySchema } from '../../workspace/schema.ts'
import type { StoredRun } from '../contract.ts'

const sideSchema = z.object({
  /** As the person typed it. Null for the working tree. */
  revision: z.string().nullable(),
  /** What that named at the start. */
  commit: z.string(),
  /** That commit with the working tree's evaluator files. This is what is measured. */
  measured: z.string(),
  tree: z.string(),
  dependencies: z.array(dependencySchema),
})
export type Side = z.infer<typeof sideSchema>

/** Its `workspace` starts at the base side, and lists the dependencies of both. */
export const compareSpecSchema = measuredSpecSchema.extend({
  sides: z.object({ base: sideSchema, candidate: sideSchema }),
  maxPairs: z.number(),
})
export type CompareSpec = z.infer<typeof compareSpecSchema>
export type CompareRun = StoredRun<CompareSpec>
