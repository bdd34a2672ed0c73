import { countOf, sections } from './matching.ts'
import type { Reading } from './tally.ts'

export function readJest(text: string): Reading {
  return readTwoLines(text, /^Test Suites: .*\nTests: .*\d total$/gm)
}

export function readVitest(text: string): Reading {
  return readTwoLines(text, /^ *Test Files {2}.*\n +Tests {2}.*$/gm)
}

/** A file that fails to load shows only in the first line. */
function readTwoLines(text: string, pattern: RegExp): Reading {
  const runs = sections(text, pattern).map(({ summary }) => {
    const [, tests = ''] = summary.split('\n')
    return { ran: countOf(tests, 'passed') + countOf(tests, 'failed'), failed: summary.includes('failed') }
  })
  return { runs }
}

export function readMocha(text: string): Reading {
  const pattern = /^ +\d+ passing \(\w+\)(?:\n +\d+ pending)?(?:\n+ +\d+ failing)?$/gm
  const runs = sections(text, pattern).map(({ summary, after }) => {
    const failing = countOf(summary, 'failing')
    // A hook is no test, and the other two may strike a test that was already counted as passing.
    const extra = after
      .split(/^ {2}\d+\) /m)
      .slice(1, failing + 1)
      .filter((failure) => /" hook\b|Uncaught|done\(\) called multiple/.test(failure)).length
    return { ran: countOf(summary, 'passing') + failing - extra, failed: failing > 0 }
  })
  return { runs }
}
