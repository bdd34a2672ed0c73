import { captures, countOf, numberIn, sections } from './matching.ts'
import type { Reading } from './tally.ts'

const pytestSummary =
  /^(?:=+ )?(?:no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)(?:, \d+ [a-z ]+)*) in \d+\.\d+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/gm

export function readPytest(text: string): Reading {
  const found = sections(text, pytestSummary)
  const firstQuote = found.findIndex(({ before }) => /^-+ Captured \w+ \w+ -+$/m.test(before))
  const runs = found.map(({ summary, before }, index) => ({
    // Errors are left out: a test with a broken teardown is counted as passed or failed as well.
    // So are expected failures, which the code under test can declare with `pytest.xfail()`.
    ran: countOf(summary, 'passed') + Math.min(countOf(summary, 'failed'), failedTests(before)),
    failed: /\d (?:failed|error)/.test(summary),
    // A test that runs pytest has that summary quoted before the real one.
    doubtful: firstQuote >= 0 && index >= firstQuote && index < found.length - 1,
  }))
  const last = text
    .split(/^=+ test session starts =+$/m)
    .slice(1)
    .at(-1)
  const isOpen = last !== undefined && last.search(pytestSummary) < 0 && !/ in \d+\.\d+s/.test(last)
  return { runs, quotes: firstQuote >= 0, unfinished: isOpen ? 1 : 0 }
}

/** The summary's "failed" includes each failing subtest, which a passing run does not count. */
function failedTests(text: string): number {
  const listed = new Set(captures(text, /^FAILED (\S+::.*?)(?: - .*)?$/gm)).size
  if (listed > 0 || /^SUBFAIL/m.test(text)) return listed
  const progress = captures(text, /^(?:\S+ )?([.FEsxXuR,-]+) +\[ *\d+%\]$/gm)
  return progress.length > 0 ? captures(progress.join(''), /F/g).length : Infinity
}

export function readUnittest(text: string): Reading {
  const pattern = /^Ran \d+ tests? in [\d.]+s\n+(?:OK|FAILED|NO TESTS RAN).*/gm
  const runs = sections(text, pattern).map(({ summary, before }) => {
    const unloaded = captures(before, /^ERROR: .*\(unittest\.loader\._FailedTest\b/gm).length
    return {
      ran: numberIn(summary, /Ran (\d+)/) - numberIn(summary, /skipped=(\d+)/) - unloaded,
      failed: summary.includes('FAILED'),
    }
  })
  return { runs, quotes: runs.some((run) => run.failed) }
}
