import { captures, sections } from './matching.ts'
import type { Reading } from './tally.ts'

const packageLine = /^(?:ok {2}|FAIL|\? {3})\t\S+.*$/gm

/** Without -v, a passing package names no tests, so packages are all that can be counted. */
export function readGoPackages(text: string): Reading {
  const lines = captures(text, packageLine)
  if (lines.length === 0) return { runs: [] }
  // A package with no tests may fail to build too.
  const tested = lines.filter((line) => !/\[(?:no test files|\w+ failed)\]/.test(line))
  const failed = lines.some((line) => line.startsWith('FAIL'))
  return {
    runs: [{ ran: new Set(tested.map(packageOf)).size, failed }],
    quotes: failed && !isVerbose(text),
    uncounted: !failed && tested.length === 0,
  }
}

export function readGoTests(text: string): Reading {
  if (!isVerbose(text)) return { runs: [] }
  const packages = sections(text, packageLine)
  // A test binary that is run by itself prints no package line.
  const parts = packages.length > 0 ? packages : [{ summary: '', before: text }]
  const verbose = parts.filter(({ before }) => isVerbose(before))
  const tests = verbose.flatMap(({ summary, before }) =>
    captures(before, /--- (?:PASS|FAIL): ([^\s/]+) \(/g).map((name) => `${packageOf(summary)} ${name}`),
  )
  const failures = parts.filter(({ summary }) => summary.startsWith('FAIL'))
  const retried = new Set(
    failures.filter(({ before }) => !isVerbose(before)).map(({ summary }) => packageOf(summary)),
  )
  return {
    runs: [
      {
        ran: new Set(tests).size,
        failed: failures.length > 0 || text.includes('--- FAIL: '),
        // As in `go test || go test -v`.
        doubtful: verbose.some(({ summary }) => retried.has(packageOf(summary))),
      },
    ],
    unfinished: verbose.filter(({ before }) => !/(?:PASS|FAIL)$/m.test(before)).length,
  }
}

function isVerbose(text: string): boolean {
  return /^=== RUN /m.test(text)
}

function packageOf(line: string): string {
  return /\t(\S+)/.exec(line)?.[1] ?? ''
}
