// The matrix of cross-tests and the judge's opinions, in words that a match's text and its Markdown share.
import type { ArenaDetails } from '../../../actors/workflows/arena/scoreboard.ts'
import { evidenceAmong, type TestSet } from '../../../machines/arena/cross-tests.ts'
import type { InEnglish } from '../../../machines/base/message.ts'

type Match = InEnglish<ArenaDetails>

const statusWords: Record<TestSet['status'], string> = {
  evidence: 'counts',
  failsOnOwnCode: 'does not count: it fails on its own code',
  passesOnBase: 'does not count: the base passes it, or no check runs it',
  void: 'void: it needs names that no rival has',
}

/** A row for each test set, and a column for each code. */
export function matrixOf({ crossTests: { sets }, contestants }: Match): { head: string[]; rows: string[][] } {
  const codes = [...contestants.map(({ id }) => id), 'base'].filter((id) =>
    sets.some(({ cells }) => cells.some(({ code }) => code === id)),
  )
  const rows = sets.map(({ owner, status, cells }) => [
    owner,
    ...codes.map((id) => {
      const cell = cells.find(({ code }) => code === id)
      return cell === undefined ? '-' : cell.passed ? 'pass' : 'FAIL'
    }),
    statusWords[status],
  ])
  return { head: ['Tests of', ...codes.map((id) => `on ${id}`), 'The set'], rows }
}

export interface Excerpt {
  title: string
  text: string
}

/** A contestant that did nothing fails every set, which is no disagreement. */
export function disagreements({ crossTests, contestants }: Match): Excerpt[] {
  const hasChanged = (id: string): boolean =>
    contestants.some((one) => one.id === id && one.files.length > one.unscored.length)
  return evidenceAmong(crossTests.sets).flatMap(({ owner, cells }) =>
    cells
      .filter(({ code, passed }) => !passed && hasChanged(code))
      .map(({ code, command, failure, assertion, log }) => ({
        title: `${code} fails the tests of ${owner}: ${command} ${failure}. The whole output is in ${log}.`,
        text: assertion,
      })),
  )
}

export function editedExpectations({ crossTests, changedExpectations }: Match): Excerpt[] {
  return changedExpectations.flatMap((id) =>
    crossTests.sets
      .filter(({ owner }) => owner === id)
      .map(({ edits }) => ({ title: `What ${id} changed in the existing tests:`, text: edits })),
  )
}

export function opinionExcerpts({ opinions, judge }: Match): Excerpt[] {
  return opinions.map(({ shown: [a, b], preferred, reasons, problem }) => ({
    title: `The judge ${judge} saw ${a} as A and ${b} as B. ${problem ?? `It preferred ${preferred ?? 'neither'}.`}`,
    text: reasons,
  }))
}
