// Who wins on all the evidence: the checks, then the cross-tests, then an opinion.
import * as z from 'zod'
import { counted } from '../base/amounts.ts'
import { joined, messageSchema, msg, type Message } from '../base/message.ts'
import { evidenceAmong, expectationChangers, tallyOf, type CrossTests } from './cross-tests.ts'
import { unbeaten, type Opinion } from './opinions.ts'
import { byRank, decide, noWinner, type Entrant } from './ranking.ts'

/** A verdict that is older than cross-testing has the defaults. */
export const groundsSchema = z.object({
  /** What the win rests on. */
  basis: z.enum(['checks', 'crossTests', 'opinion']).nullable().default(null),
  /** The same in words, or what a person should know where there is no winner. */
  grounds: messageSchema.nullable().default(null),
  /** Those that nothing could part from the winner, and the winner. */
  tied: z.array(z.string()).default([]),
  /** Those who rank first by changing what existing tests expect, best first. There is then no winner. */
  changedExpectations: z.array(z.string()).default([]),
})
export type Grounds = z.infer<typeof groundsSchema>
export const noGrounds: Grounds = groundsSchema.parse({})

/** The entrants have their final scores. */
export interface Contest {
  baseScore: number
  entrants: Entrant[]
  crossTests: CrossTests
}

type Outcome = Grounds & { winner: string | null; explanation: Message }

/** Those that no test puts below another, smallest first. Empty if they could not win. */
export function leadersOf({ baseScore, entrants, crossTests }: Contest): Entrant[] {
  const ranked = entrants
    .filter(({ finished, isIdle, score }) => finished && (!isIdle || (score ?? 0) > baseScore))
    .toSorted(byRank)
  const [first] = ranked
  if (first === undefined || first.score === null) return []
  if (first.score <= baseScore) {
    const { passed, failed } = tallyOf(crossTests.sets, first.id)
    const isRefuted = first.score < 100 || (passed === 0 && failed > 0)
    if (isRefuted || expectationChangers(crossTests.sets).agreeing.length > 0) return []
  }
  return ranked.filter(
    (one) => byRank({ ...one, id: first.id, linesChanged: first.linesChanged }, first) === 0,
  )
}

export function conclude(contest: Contest, opinions: Opinion[]): Outcome {
  const { baseScore, entrants, crossTests } = contest
  const leaders = leadersOf(contest)
  const tied = unbeaten(
    opinions,
    leaders.map(({ id }) => id),
  )
  const winner = leaders.find(({ id }) => id === tied[0])
  if (winner === undefined) return withoutWinner(contest)

  const { passed, failed } = tallyOf(crossTests.sets, winner.id)
  const hasGained = (winner.score ?? 0) > baseScore
  const isJudged = tied.length < leaders.length
  if (!hasGained && passed === 0 && !isJudged) return withoutWinner(contest)
  const equals = entrants.filter(
    ({ finished, isIdle, score }) => finished && !isIdle && score === winner.score,
  )
  const basis = isJudged
    ? 'opinion'
    : hasGained && equals.every(({ failedSets }) => failedSets === winner.failedSets)
      ? 'checks'
      : 'crossTests'
  const words = {
    checks: msg`The win rests on the checks.`,
    crossTests: msg`The win rests on the cross-tests: ${winner.id} passes ${passed} of ${counted(passed + failed, 'test set')} that the base fails.`,
    opinion: msg`The win rests on an opinion: no test parts ${leaders.map(({ id }) => id).join(', ')}, and the judge preferred ${winner.id} in both orders.`,
  }
  const rivalsSets = crossTests.sets.filter(({ owner }) => owner !== winner.id)
  const behindByItsOwn = equals
    .filter((one) => (one.failedSets ?? 0) > failed && tallyOf(rivalsSets, one.id).failed <= failed)
    .map(({ id }) => id)
  const grounds = joined([
    words[basis],
    behindByItsOwn.length > 0 &&
      msg`Only its own tests put it ahead of ${behindByItsOwn.join(', ')}, so check that they ask for what you meant.`,
    isJudged && !hasGained && passed === 0 && msg`No test shows that the task was done.`,
    failed > 0 && msg`It fails ${counted(failed, 'test set')} of its rivals, so read where they disagree.`,
    winner.failsOwnTests === true && msg`It fails its own new tests, which are applied with it.`,
    tied.length > 1 && msg`${tied.join(', ')} are tied, and the smaller change was taken.`,
    crossTests.isCutShort && cutShort,
  ])
  return {
    winner: winner.id,
    explanation: hasGained
      ? decide(baseScore, [winner]).explanation
      : msg`${winner.id} wins. It passes every check, as the base does.`,
    basis,
    grounds,
    tied: tied.length > 1 ? tied : [],
    changedExpectations: [],
  }
}

const cutShort = msg`The time ran out before the cross-tests had ended, so they count for nothing.`

function withoutWinner({ baseScore, entrants, crossTests }: Contest): Outcome {
  const { all, agreeing } = expectationChangers(crossTests.sets)
  const changers = agreeing.length > 0 ? agreeing : all
  if (changers.length > 0) {
    const ranked = entrants.filter(({ id }) => changers.includes(id)).map((one) => ({ ...one, score: 0 }))
    const changedExpectations = ranked.toSorted(byRank).map(({ id }) => id)
    return {
      ...noGrounds,
      ...noWinner(
        msg`${changedExpectations.join(', ')} changed what existing tests expect, and only a person can accept that`,
      ),
      grounds:
        agreeing.length > 0
          ? msg`They agree on that, and rank first by how many of each other's tests they pass.`
          : msg`No rival agrees with those edits.`,
      changedExpectations,
    }
  }
  const isUntested = baseScore === 100 && evidenceAmong(crossTests.sets).length === 0
  const untested = msg`No contestant's own tests are evidence either. Extend the match and ask for tests, or start one with hidden tests or a judge.`
  const ranksOnly =
    evidenceAmong(crossTests.sets).length > 0
      ? msg`The cross-tests rank the contestants. They give a win only to one that passes every check and a test set.`
      : null
  return {
    ...noGrounds,
    ...decide(baseScore, entrants),
    grounds: crossTests.isCutShort ? cutShort : isUntested ? untested : ranksOnly,
  }
}
