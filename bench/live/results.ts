import { globSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { readJsonIfThere, writeJson } from './files.ts'
import { armNames, type Arm } from './plan.ts'
import { readEntries, spendSchema, sum, totalOf } from './spend.ts'

const resultSchema = z.object({
  task: z.string(),
  arm: z.enum(armNames),
  repeat: z.int(),
  grader: z.enum(['local', 'swe-bench']),
  end: z.enum(['finished', 'failed', 'max-usd', 'max-requests', 'max-minutes']),
  seconds: z.number(),
  spend: spendSchema,
  /** The trees that the agent began with and left. */
  before: z.string(),
  after: z.string(),
  /** Null until it is graded. */
  resolved: z.boolean().nullable(),
  setAside: z.array(z.string()),
})
export type CaseResult = z.infer<typeof resultSchema>

export interface CaseKey {
  task: string
  arm: Arm
  repeat: number
}

export function caseFolder(out: string, { task, arm, repeat }: CaseKey): string {
  return join(out, 'cases', task, `${arm}-${repeat}`)
}

export function readResult(out: string, key: CaseKey): CaseResult | undefined {
  return readJsonIfThere(join(caseFolder(out, key), 'result.json'), resultSchema)
}

export function saveResult(out: string, result: CaseResult): void {
  writeJson(join(caseFolder(out, result), 'result.json'), result)
}

export function readResults(out: string): CaseResult[] {
  return globSync('cases/*/*/result.json', { cwd: out })
    .sort()
    .flatMap((path) => readJsonIfThere(join(out, path), resultSchema) ?? [])
}

/** With the attempts that were interrupted, which are in no result. */
export function totalUsd(out: string): number {
  const paths = globSync('cases/*/*/attempt-*/spend.jsonl', { cwd: out })
  return sum(paths.map((path) => totalOf(readEntries(join(out, path))).usd))
}
