// What a match's scores rest on, in words that its text and its Markdown share.
import { listSome } from '../../../actors/base/text.ts'
import type { ArenaDetails, CheckReport } from '../../../actors/workflows/arena/scoreboard.ts'
import { count } from '../../../machines/base/amounts.ts'
import type { InEnglish } from '../../../machines/base/message.ts'

export function scoresRestOn({ baseChecks, contestants, hiddenFiles }: InEnglish<ArenaDetails>): string[] {
  const provisional = contestants.filter(({ isProvisional, score }) => isProvisional && score !== null)
  return [
    baseChecks.some(({ finalRuns }) => finalRuns.length > 0) &&
      'The verdict rests on the final runs alone, taken one at a time in fresh checkouts after every agent had ended.',
    hiddenFiles.length > 0 && `Only the final runs have the hidden tests: ${listSome(hiddenFiles)}.`,
    provisional.length > 0 &&
      `Provisional, from checks that ran while agents were at work: the score of ${provisional.map(({ id }) => id).join(', ')}.`,
  ].filter((line) => line !== false)
}

export function checkRemarks({ change, tests, finalRuns, flakyOn }: InEnglish<CheckReport>): string[] {
  return [
    change,
    tests !== null && count(tests, 'test'),
    finalRuns.length > 0 &&
      `passed ${finalRuns.filter(Boolean).length} of ${count(finalRuns.length, 'final run')}`,
    flakyOn === 'base' && 'flaky on the base, so it decides nothing',
    flakyOn === 'contestant' && 'flaky with this change',
  ].filter((remark) => typeof remark === 'string')
}

export function roundLines({ extensions }: InEnglish<ArenaDetails>): string[] {
  return extensions.map(
    ({ text, from }, index) =>
      `Round ${index + 2}${from === null ? '' : `, from the result of ${from}`}: ${text}`,
  )
}
