// To and from the official grader, which takes one prediction for each instance in a file.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { TroupeError } from '../../src/actors/base/errors.ts'
import { listSome } from '../../src/actors/base/text.ts'
import { readInput } from './files.ts'
import { caseFolder, readResults, saveResult, type CaseResult } from './results.ts'

const ids = z.array(z.string())
const reportSchema = z.object({
  resolved_ids: ids,
  unresolved_ids: ids,
  empty_patch_ids: ids,
  error_ids: ids,
})

/** By `model_name_or_path`, with which the grader begins its report's name. */
function submissions(out: string): Map<string, CaseResult[]> {
  const results = readResults(out).filter(({ grader }) => grader === 'swe-bench')
  return Map.groupBy(results, ({ arm, repeat }) => `${arm}-${repeat}`)
}

export function writePredictions(out: string): void {
  for (const [name, results] of submissions(out)) {
    const lines = results.map((result) => {
      const patch = readFileSync(join(caseFolder(out, result), 'patch.diff'), 'utf8')
      return `${JSON.stringify({ instance_id: result.task, model_name_or_path: name, model_patch: patch })}\n`
    })
    mkdirSync(join(out, 'predictions'), { recursive: true })
    writeFileSync(join(out, 'predictions', `${name}.jsonl`), lines.join(''))
  }
}

export function importGrades(out: string, path: string): void {
  const all = submissions(out)
  const results = all.get(basename(path).split('.')[0] ?? '')
  if (results === undefined)
    throw new TroupeError(
      `${path} is named after none of the predictions in ${out}: ${listSome([...all.keys()]) || 'there are none'}.`,
      "Keep the grader's own name for it, <arm>-<repeat>.<run id>.json.",
    )
  const report = readInput(
    path,
    (text) => reportSchema.parse(JSON.parse(text)),
    "Give the grader's final report.",
  )
  const graded = Object.values(report).flat()
  for (const result of results.filter(({ task }) => graded.includes(task)))
    saveResult(out, { ...result, resolved: report.resolved_ids.includes(result.task) })
  if (report.error_ids.length > 0)
    console.error(
      `The grader failed on ${listSome(report.error_ids)} in ${path}. They count as not resolved.`,
    )
}
