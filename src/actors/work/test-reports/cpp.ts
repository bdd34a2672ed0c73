import { captures, numberIn, sections } from './matching.ts'
import type { Reading } from './tally.ts'

export function readCtest(text: string): Reading {
  const pattern = /^(?:\d+% tests passed(?:, \d+ tests failed)? out of \d+|No tests were found!!!)$/gm
  const runs = sections(text, pattern).map(({ summary, after }) => ({
    // The total leaves out disabled tests, but not skipped ones.
    ran: numberIn(summary, /out of (\d+)/) - captures(after, /^\t *\d+ - .* \(Skipped\)/gm).length,
    failed: numberIn(summary, /(\d+) tests failed/) > 0,
  }))
  return { runs, quotes: runs.some((run) => run.failed) }
}

/** Not tied to the start of a line, since `ctest -V` puts the test's number there. */
export function readGoogletest(text: string): Reading {
  const runs = sections(text, /\[={10}\] \d+ tests? from \d+ test \w+ ran\./g).map(({ summary, after }) => ({
    ran: numberIn(summary, /(\d+) test/) - numberIn(after, /\[ {2}SKIPPED \] (\d+) test/),
    failed: /\[ {2}FAILED {2}\]/.test(after),
  }))
  return { runs, unfinished: captures(text, /\[={10}\] Running \d+ test/g).length - runs.length }
}
