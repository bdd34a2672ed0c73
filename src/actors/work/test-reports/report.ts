import * as z from 'zod'
import { counted } from '../../../machines/base/amounts.ts'
import { msg, type Message } from '../../../machines/base/message.ts'
import { someOf } from '../../base/text.ts'

export const maxNames = 500
export const maxNameChars = 120

const countSchema = z.int().nonnegative()
const namesSchema = z.array(z.string().max(maxNameChars)).max(maxNames)

/** All that a command printed in one format. */
const tallySchema = z.object({
  format: z.string(),
  /** The tests that passed or failed. Skipped ones did not run. */
  ran: countSchema,
  /** How many of those a passing run is sure to report too. Null if it may not use this format at all. */
  due: countSchema.nullable(),
  /** A test failed, or did not load. */
  failed: z.boolean(),
  /** Its last run of tests failed, so no retry made up for that. */
  endsFailed: z.boolean(),
  /** It printed a failing test's own output, which may hold another runner's report. */
  quotes: z.boolean(),
  /** It said that all is well, with no number. */
  uncounted: z.boolean(),
  /** The runs that it announced and never summed up. */
  unfinished: countSchema,
  /** The tests that ran, where all of them are known by name. */
  names: namesSchema.nullable(),
  /** Files with tests that failed before they reported one. */
  unloaded: namesSchema,
  /** Files with tests that passed without reporting one. */
  hollow: namesSchema,
})
export type Tally = z.infer<typeof tallySchema>

export const testReportSchema = z.object({
  tallies: z.array(tallySchema),
  /** More tests may have run than the tallies show. */
  partial: z.boolean(),
})
export type TestReport = z.infer<typeof testReportSchema>

/** These tell again of tests that another format may have counted. */
const secondViews: readonly string[] = ['junit', 'go packages']

export function testsRun({ tallies }: TestReport): number {
  const views = tallies.filter(({ format }) => secondViews.includes(format))
  const rest = tallies.filter((tally) => !views.includes(tally))
  return Math.max(
    rest.reduce((sum, { ran }) => sum + ran, 0),
    ...views.map(({ ran }) => ran),
  )
}

/**
 * Why a command that exited with 0 has not passed, as the end of "The check …". Null if the base's tests ran.
 * A runner that crashed reports no failure, so `baseFailed` says whether the command failed on the base.
 */
export function missingTests(
  base: TestReport | null,
  theirs: TestReport | null,
  baseFailed = false,
): Message | null {
  if (theirs?.tallies.some((tally) => hidesFailure(tally, base, baseFailed)))
    return msg`exited with status 0, but its own report says that tests failed`
  if (!base) return null
  const ours = theirs ?? { tallies: [], partial: false }
  const failed = baseFailed || base.tallies.some((tally) => tally.failed)
  const expected = base.tallies.filter((tally) => isExpected(tally, base, ours))
  const reason =
    firstOf(expected, (tally) => shortfall(tally, ours)) ??
    firstOf(ours.tallies, (tally) => earlyEnd(tallyOf(base, tally.format), tally, failed)) ??
    (failed && expected.length > 0 && !ours.partial && testsRun(ours) === 0 ? msg`ran no tests` : null)
  return reason && msg`exited with status 0, but ${reason}`
}

/** An exit hook can turn a runner's status into 0. A command that passed so on the base allows failures. */
function hidesFailure({ format, endsFailed }: Tally, base: TestReport | null, baseFailed: boolean): boolean {
  // A script's own line may be any line of a log, and a JUnit file lists the failures that a retry made up for.
  if (!endsFailed || format === 'generic' || format === 'junit') return false
  return baseFailed || (base !== null && !tallyOf(base, format)?.endsFailed)
}

function isExpected({ format, due }: Tally, base: TestReport, theirs: TestReport): boolean {
  if (due === null || theirs.partial) return false
  const same = tallyOf(theirs, format)
  if (same) return !same.uncounted
  // The generic line is read only where no runner is known.
  if (format === 'generic') return theirs.tallies.length === 0
  // The format may appear only on failure: in a test's quoted output, or as a file that it left behind.
  return !base.tallies.some((other) => (other.quotes || format === 'junit') && tallyOf(theirs, other.format))
}

function shortfall(base: Tally, report: TestReport): Message | null {
  const theirs = tallyOf(report, base.format)
  const [ran, due] = [theirs?.ran ?? 0, base.due ?? 0]
  if (ran < due)
    return msg`ran ${ran} of the base's ${counted(due, base.format === 'go packages' ? 'test package' : 'test')}`
  if (!theirs) return base.failed ? msg`printed no test report, though the base did` : null

  const gone = base.names && theirs.names ? without(base.names, theirs.names) : []
  if (gone.length > 0) return msg`did not run the base's ${someOf(gone, 3)}`
  // One hollow file proves nothing: a filter on names leaves the other files hollow.
  const isHollow = base.unloaded.length > 0 && without(base.unloaded, theirs.hollow).length === 0
  return isHollow ? msg`ran none of the tests in ${someOf(base.unloaded, 3)}` : null
}

function earlyEnd(base: Tally | undefined, theirs: Tally, baseFailed: boolean): Message | null {
  const usual = baseFailed ? 0 : (base?.unfinished ?? 0)
  return theirs.unfinished > usual ? msg`stopped before its tests had finished` : null
}

function tallyOf(report: TestReport, format: string): Tally | undefined {
  return report.tallies.find((tally) => tally.format === format)
}

function firstOf(tallies: Tally[], reason: (tally: Tally) => Message | null): Message | undefined {
  return tallies.map(reason).find((text) => text !== null)
}

/** A name that is there twice must be found twice. */
function without(names: string[], found: string[]): string[] {
  const left = [...found]
  return names.filter((name) => {
    const index = left.indexOf(name)
    if (index >= 0) left.splice(index, 1)
    return index < 0
  })
}
