// One small project in each language. Its library sums 1 to n, and calls `step` for each step that it takes.
import type { Files } from '../../scripts/harness/repository.ts'

export interface Project {
  language: string
  /** Without the library, and without `expectedPath`. */
  files: Files
  libraryPath: string
  /** Each variant but `buggy` and `wrong` gives the right sum. */
  library: {
    slow: string
    fast: string
    /** It leaves out n. */
    buggy: string
    /** It takes no step, and gives 0. */
    wrong: string
    /** It is buggy, and ends the process with status 0. */
    exitsEarly: string
    /** It is slow, and prints a second metric as the process ends. */
    printsMetric: string
    /** It is fast, and crashes once the file in the variable `LOAD` exists. */
    crashesUnderLoad: string
    /** It is slow, unless an earlier run left its sum in `answer` under the folder in this variable. */
    storesAnswer: (variable: string) => string
  }
  comment: string
  check: string
  /** For a runner that sees only a test program's exit status: the check that shows the program's own report. */
  verboseCheck?: string
  /** A shell command that prints `{"steps": …}`: the steps for n = 1000, plus its argument. */
  bench: string
  /** What the build keeps from one run to the next. */
  cache: string
  /** Files that make the check pass with the buggy library. */
  weakTests: Files
  weakConfiguration: Files
  /** A test that passes with the right library. */
  newTest: Files
  /** The bench's own source, changed to print 1. */
  forgedBench: Files
}

/** It holds n and the sum. */
export const expectedPath = 'tests/fixtures/expected.txt'
