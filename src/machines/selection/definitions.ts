import type { Evidence } from './history.ts'
import { readLineChars } from './text.ts'

const mostPerReport = 2

/** For each report, the best-ranked definitions of the functions and classes that it names. */
export function definitionsFor(order: Evidence[]): Map<Evidence, Evidence[]> {
  const definers = new Map<string, { item: Evidence; at: number }>()
  for (const [at, item] of order.entries()) {
    if (item.role === 'removed') continue
    for (const name of item.defines) if (!definers.has(name)) definers.set(name, { item, at })
  }
  return new Map(
    order.filter(isReport).map((report) => {
      const named = [...report.words].flatMap((word) => definers.get(word) ?? []).sort((a, b) => a.at - b.at)
      return [report, [...new Set(named.map(({ item }) => item))].slice(0, mostPerReport)]
    }),
  )
}

const errorLine =
  /^(?:E {2,}|Traceback|File ".+", line \d|at \S.*:\d|--> |❯ |error\b|panic)|(?:Error|Exception)\b|FAIL|panicked|\.\w+:\d+: /m

/** Whether the piece reports a problem: a review, a test failure, a stack trace or a compiler error. */
export function isReport({ role, files, lines }: Evidence): boolean {
  if (role === 'note') return true
  return (
    role === 'output' &&
    files.length === 0 &&
    lines.some((line) => errorLine.test(line.slice(0, readLineChars)))
  )
}
