import { countOf } from './matching.ts'
import type { Reading, Run } from './tally.ts'

interface Binary {
  announced: number
  names: string[]
  /** Missing if it never summed up. */
  result?: Run
}

export function readCargo(text: string): Reading {
  const binaries = binariesIn(text)
  const runs = binaries.flatMap(({ result }) => result ?? [])
  const unfinished = binaries.length - runs.length
  // No report is due after these, since `cargo clippy --all-targets` prints the first too.
  if (/^error: (?:could not compile .*(?: test\)|\(test ")|test failed)/m.test(text)) {
    runs.push({ ran: 0, failed: true, doubtful: true })
  }
  const failed = runs.some((run) => run.failed)
  const names = binaries.flatMap((binary) => binary.names)
  const allNamed = binaries.every((binary) => binary.names.length >= (binary.result?.ran ?? 0))
  return {
    runs,
    unfinished,
    quotes: failed,
    // After a failure, a name that comes again may be a retry.
    names: allNamed ? (failed ? [...new Set(names)] : names).map(lastingName) : null,
  }
}

function binariesIn(text: string): Binary[] {
  const binaries: Binary[] = []
  for (const line of text.split('\n')) {
    const announced = /^running (\d+) tests?$/.exec(line)?.[1]
    if (announced) binaries.push({ announced: Number(announced), names: [] })
    const name = /^test (.+?) \.\.\. (?!ignored)/.exec(line)?.[1]
    if (name) binaries.at(-1)?.names.push(name)
    if (!/^test result: (?:ok|FAILED)\. \d+ passed/.test(line)) continue

    const ran = countOf(line, 'passed') + countOf(line, 'failed') + countOf(line, 'measured')
    const total = ran + countOf(line, 'ignored')
    const index = binaries.findLastIndex((binary) => !binary.result && binary.announced === total)
    // What began since this binary did is the output of one of its tests.
    const names = index < 0 ? [] : (binaries.splice(index)[0]?.names ?? [])
    binaries.push({ announced: total, names, result: { ran, failed: line.includes('FAILED') } })
  }
  return binaries
}

/** A test's module may move, and a doc-test is named by its line and by an item that may be renamed. */
function lastingName(name: string): string {
  if (/\(line \d+\)/.test(name)) return 'doc-test'
  return name.replace(/ - should panic$/, '').replace(/^.*::/, '')
}
