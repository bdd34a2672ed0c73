// Read by line, because the text is a log's tail with any number of documents in it, which a parser refuses.
import { nodeSummary } from './node-test.ts'
import type { Reading } from './tally.ts'

interface TapDocument {
  /** The lines of the points at the top level. */
  points: number
  plan: number | null
  planFirst: boolean
  passed: number
  failed: number
  /** Failures that a passing run has no point for. */
  extra: number
}

const failureOnly = /" hook\b|plan != count|test exited without ending|\.end\(\) already called/

export function readTap(text: string): Reading {
  const documents = text
    .split(/^TAP version \d+$/m)
    .flatMap((part) => documentsIn(withoutNodeTest(part)))
    .filter(({ points, plan }) => points > 0 || plan !== null)
  return {
    runs: documents.map(({ passed, failed, extra, plan }) => ({
      ran: passed + failed - extra,
      failed: failed > 0,
      doubtful: passed === 0 && plan === null,
    })),
    unfinished: documents.filter(({ planFirst, points, plan }) => planFirst && points < (plan ?? 0)).length,
  }
}

/** node:test's own TAP is read by its summary, which it lacks if it crashed. */
function withoutNodeTest(part: string): string {
  if (!/^ +duration_ms: /m.test(part) && part.search(nodeSummary) < 0) return part
  const pieces = part.split(nodeSummary)
  return pieces.length > 1 ? (pieces.at(-1) ?? '') : /^# Subtest: /m.test(part) ? '' : part
}

function documentsIn(text: string): TapDocument[] {
  const documents: TapDocument[] = []
  const begin = (): TapDocument => {
    const next = { points: 0, plan: null, planFirst: false, passed: 0, failed: 0, extra: 0 }
    documents.push(next)
    return next
  }
  let current = begin()
  const lines = text.split('\n')
  for (const [index, line] of lines.entries()) {
    const plan = /^1\.\.(\d+)(?: *#.*)?$/.exec(line)
    if (plan) {
      if (current.plan !== null) current = begin()
      current.plan = Number(plan[1])
      current.planFirst = current.points === 0
    }
    const point = /^((?: {4})*)(not )?ok(?: (\d+)\b| - |$)/.exec(line)
    if (!point) continue
    const [, indent, not, id] = point
    if (!indent) {
      if (id === '1' && current.points > 0) current = begin()
      // A script's bare "ok" is no report.
      if (line === 'ok' && current.plan === null && current.points === 0) continue
      current.points++
    }
    if (/(?<!\\)# *(?:skip|todo)/i.test(line)) continue
    current[not ? 'failed' : 'passed']++
    const isTapeFail = /^ +operator: (?:fail|error)$/.test(lines[index + 2] ?? '')
    if (not && (isTapeFail || failureOnly.test(line))) current.extra++
  }
  return documents
}
