// From a match's final runs to its verdict. docs/reference/verification.md gives the rules.
import * as z from 'zod'
import { counted } from '../base/amounts.ts'
import { joined, messageSchema, msg } from '../base/message.ts'
import { crossTestsSchema, noCrossTests, tallyOf, type CrossTests } from './cross-tests.ts'
import { conclude, groundsSchema, noGrounds, type Contest } from './decision.ts'
import { opinionSchema, type Opinion } from './opinions.ts'
import { noWinner, scoreOf, type Entrant } from './ranking.ts'

/** For each check, whether it passed in each final round. */
export type Passes = boolean[][]

export const matchVerdictSchema = groundsSchema.extend({
  winner: z.string().nullable(),
  explanation: messageSchema,
  /** Null if the match ended before the base was checked. */
  baseScore: z.number().nullable(),
  /** Of the contestants that had final runs, by id. */
  scores: z.record(z.string(), z.number()),
  /** The positions of the checks that both passed and failed on the base. */
  flaky: z.array(z.number()),
  /** By id, the contestant with the same code, whose final runs are its own too. */
  sameCodeAs: z.record(z.string(), z.string()).default({}),
  /** The round of the match that it ended. */
  round: z.number().default(1),
  crossTests: crossTestsSchema.default(noCrossTests),
  opinions: z.array(opinionSchema).default([]),
})
export type MatchVerdict = z.infer<typeof matchVerdictSchema>

export interface FinalRuns {
  weights: number[]
  /** Whether each check passed on the base before the agents began. */
  basePassedEarlier: boolean[]
  base: Passes
  contestants: Map<string, Passes>
}

export const isMixed = (passes: boolean[] = []): boolean => new Set(passes).size > 1
const alwaysPassed = (passes: boolean[] = []): boolean => passes.length > 0 && passes.every(Boolean)

/** A check that once passed on the base can pass with no change, so passing it proves nothing. */
export function flakyChecks({ base, basePassedEarlier }: FinalRuns): number[] {
  return [...base.keys()].filter((position) => {
    const passes = base[position] ?? []
    return passes.includes(false) && (passes.includes(true) || basePassedEarlier[position] === true)
  })
}

/** Whether further rounds could still make it the winner. */
export function couldWin(runs: FinalRuns, id: string): boolean {
  const flaky = flakyChecks(runs)
  return (runs.contestants.get(id) ?? []).some(
    (passes, position) =>
      alwaysPassed(passes) && !runs.base[position]?.includes(true) && !flaky.includes(position),
  )
}

/** Whether cross-tests or an opinion could still make it the winner. */
export function passesAll(runs: FinalRuns, id: string): boolean {
  const flaky = flakyChecks(runs)
  return (runs.contestants.get(id) ?? []).every(
    (passes, position) => alwaysPassed(passes) || flaky.includes(position),
  )
}

/** A check that is flaky on a contestant may be so on the base too, and have failed there by chance. */
export function doubtsBase(runs: FinalRuns): boolean {
  const flaky = flakyChecks(runs)
  return [...runs.contestants.values()].some((passes) =>
    passes.some((ofCheck, position) => isMixed(ofCheck) && !flaky.includes(position)),
  )
}

/** `entrants` have their provisional scores. One that had final runs gets its score from those alone. */
export function contestAfter(runs: FinalRuns, entrants: Entrant[], crossTests: CrossTests): Contest {
  const flaky = flakyChecks(runs)
  const finalScore = (passes: Passes): number =>
    scoreOf(
      runs.weights.flatMap((weight, position) =>
        flaky.includes(position) ? [] : [{ weight, passed: alwaysPassed(passes[position]) }],
      ),
    )
  const scored = entrants.map((entrant): Entrant => {
    const passes = runs.contestants.get(entrant.id)
    const { failed: failedSets, failsOwn: failsOwnTests } = tallyOf(crossTests.sets, entrant.id)
    return passes === undefined
      ? { ...entrant, score: entrant.finished ? null : entrant.score }
      : { ...entrant, score: finalScore(passes), failedSets, failsOwnTests }
  })
  return { baseScore: finalScore(runs.base), entrants: scored, crossTests }
}

export function judge(
  runs: FinalRuns,
  entrants: Entrant[],
  crossTests = noCrossTests,
  opinions: Opinion[] = [],
): MatchVerdict {
  const flaky = flakyChecks(runs)
  const contest = contestAfter(runs, entrants, crossTests)
  const scores = Object.fromEntries(
    contest.entrants.filter(({ id }) => runs.contestants.has(id)).map(({ id, score }) => [id, score ?? 0]),
  )
  const evidence = {
    baseScore: contest.baseScore,
    scores,
    flaky,
    sameCodeAs: {},
    round: 1,
    crossTests,
    opinions,
  }
  if (flaky.length === runs.weights.length)
    return {
      ...noWinner(msg`every check is flaky on the base, so none decides anything`),
      ...noGrounds,
      ...evidence,
    }

  const outcome = conclude(contest, opinions)
  const fallen = entrants.filter(
    ({ id, score }) => score !== null && (scores[id] ?? Infinity) < score && flaky.length === 0,
  )
  const remarks = [
    flaky.length > 0 &&
      msg`That leaves out ${counted(flaky.length, 'check')} that both passed and failed on the base.`,
    fallen.length > 0 && msg`The provisional score of ${fallen.map(({ id }) => id).join(', ')} did not hold.`,
  ]
  return { ...outcome, ...evidence, explanation: joined([outcome.explanation, ...remarks]) }
}
