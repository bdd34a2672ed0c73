import { largest, type Reading, type Run } from './tally.ts'

const allIsWell =
  /\ball\b.*\b(?:pass(?:ed|ing)?|ok|good|green|succe\w+)\b|\b(?:tests?|checks?) (?:pass(?:ed)?|ok)\b|\bno failures\b|^\W*(?:ok|pass(?:ed)?|success|done)\W*$/i

/** A script's own "3 passed, 1 failed". It may word a success differently, so little is demanded of it. */
export function readGeneric(stdout: string, stderr: string): Reading {
  // A failure on stderr is likely a message that only a failure prints.
  const errors = runsIn(stderr).map((run) => ({ ...run, doubtful: run.doubtful || run.failed }))
  const runs = [...runsIn(stdout), ...errors]
  const sure = runs.filter((run) => !run.doubtful)
  const isWell = `${stdout}\n${stderr}`.split('\n').some((line) => allIsWell.test(line) && !toRun(line))
  if (runs.length === 0) {
    return isWell ? { runs: [{ ran: 0, failed: false, doubtful: true }], uncounted: true } : { runs: [] }
  }
  // Lines for each file or step are often followed by their total, so they are not added up.
  const most = largest(runs.some((run) => run.failed) && sure.length > 0 ? sure : runs)
  return { runs: [{ ...most, failed: runs.some((run) => run.failed) }], uncounted: isWell && !most.failed }
}

function runsIn(text: string): Run[] {
  return text.split('\n').flatMap((line) => toRun(line) ?? [])
}

function toRun(line: string): Run | null {
  const passed = amount(line, 'pass(?:ed|ing|es)?')
  if (passed === null) return null
  const failed = amount(line, 'fail(?:ed|ing|ures?)?')
  // A lone "3 passed" may be any line of a log.
  return { ran: passed + (failed ?? 0), failed: (failed ?? 0) > 0, doubtful: failed === null }
}

function amount(line: string, word: string): number | null {
  const match =
    new RegExp(`\\b${word} ?[:=] *(\\d+)`, 'i').exec(line) ??
    new RegExp(`\\b(\\d+)(?:(?:/| of | out of )\\d+)? (?:[a-z]+s |test )?${word}\\b`, 'i').exec(line)
  return match ? Number(match[1]) : null
}
