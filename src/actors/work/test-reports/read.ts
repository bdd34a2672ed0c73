import { plain } from '../../base/text.ts'
import { readCargo } from './cargo.ts'
import { readCtest, readGoogletest } from './cpp.ts'
import { readGeneric } from './generic.ts'
import { readGoPackages, readGoTests } from './go.ts'
import { readJest, readMocha, readVitest } from './javascript.ts'
import { readJunit } from './junit.ts'
import { readNodeTest } from './node-test.ts'
import { readPytest, readUnittest } from './python.ts'
import type { Tally, TestReport } from './report.ts'
import { toTally, type Reading } from './tally.ts'
import { readTap } from './tap.ts'
import { readWorktreeFile } from '../worktree-file.ts'

export interface FinishedRun {
  /** The tails of the output. */
  stdout: string
  stderr: string
  worktree: string
  /** The XML files that the command wrote, relative to the worktree. */
  newFiles: string[]
}

/** The keys are stored. */
const formats: Record<string, (text: string, worktree: string) => Reading | Promise<Reading>> = {
  'node:test': readNodeTest,
  tap: readTap,
  jest: readJest,
  vitest: readVitest,
  mocha: readMocha,
  pytest: readPytest,
  unittest: readUnittest,
  cargo: readCargo,
  'go packages': readGoPackages,
  'go tests': readGoTests,
  ctest: readCtest,
  googletest: readGoogletest,
}

/** Output this long has probably lost its start. */
const tailBytes = 990_000
/** Keeps the patterns quick. No summary is this long. */
const maxLineChars = 1000
/** Gradle writes no report for tests whose inputs have not changed. */
const cachedTests = /^> Task \S*test (?:UP-TO-DATE|FROM-CACHE)$/im

/** Null if no runner's report is recognised. */
export async function readTestReport(run: FinishedRun): Promise<TestReport | null> {
  const [stdout, stderr] = [tidy(run.stdout), tidy(run.stderr)]
  const text = `${stdout}\n${stderr}`
  const tallies: Tally[] = []
  for (const [format, read] of Object.entries(formats)) {
    tallies.push(...toTally(format, await read(text, run.worktree)))
  }
  tallies.push(...toTally('junit', await readJunit(await xmlOf(run), run.worktree)))
  if (tallies.length === 0) tallies.push(...toTally('generic', readGeneric(stdout, stderr)))

  if (cachedTests.test(stdout)) return { tallies, partial: true }
  const isCut = [run.stdout, run.stderr].some((tail) => Buffer.byteLength(tail) >= tailBytes)
  return tallies.length > 0 ? { tallies, partial: isCut && tallies.some(({ ran }) => ran > 0) } : null
}

function tidy(output: string): string {
  // A lone carriage return redraws a progress line.
  return plain(output.replaceAll(/\r\n?/g, '\n'))
    .split('\n')
    .map((line) => line.slice(0, maxLineChars).trimEnd())
    .join('\n')
}

async function xmlOf({ stdout, worktree, newFiles }: FinishedRun): Promise<string[]> {
  const start = stdout.search(/^(?:<\?xml[^>\n]{0,100}>)?<testsuites?[ >]/m)
  const end = stdout.indexOf('>', stdout.lastIndexOf('</testsuite')) + 1
  const documents = start < 0 ? [] : [stdout.slice(start, end)]
  for (const name of newFiles) {
    const file = await readWorktreeFile(worktree, name)
    if (file?.text.includes('<testsuite')) documents.push(file.text)
  }
  return documents
}
