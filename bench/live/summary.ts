import jStat from 'jstat'
import {
  meanInterval,
  ratioInterval,
  shareDifferenceInterval,
  shareInterval,
  within,
  type Interval,
} from './intervals.ts'
import { armNames, type Arm } from './plan.ts'
import type { CaseResult } from './results.ts'
import { sum } from './spend.ts'

export interface ArmSummary {
  arm: Arm
  cases: number
  /** Null unless every case is graded. */
  resolved: Interval | null
  usd: Interval
  seconds: Interval
  cacheHitRate: Interval | null
  jevUsd: number
  capped: number
  estimatedRequests: number
  /** Task by task, less the first arm's. */
  difference: { resolved: Interval | null; usd: Interval; seconds: Interval } | null
}

export interface Summary {
  tasks: number
  /** Finished cases that another arm has yet to match. */
  leftOut: number
  arms: ArmSummary[]
}

type Measure = (result: CaseResult) => number
const resolvedOf: Measure = ({ resolved }) => Number(resolved)
const usdOf: Measure = ({ spend }) => spend.usd
const secondsOf: Measure = ({ seconds }) => seconds

/** Only the tasks and repeats that every arm has finished, or the arms would be measured on different work. */
export function summarize(results: CaseResult[]): Summary {
  const arms = armNames.filter((arm) => results.some((result) => result.arm === arm))
  const rounds = Map.groupBy(results, ({ task, repeat }) => `${task} ${repeat}`)
  const shared = [...rounds.values()].filter((round) => round.length === arms.length).flat()
  const tasks = [...Map.groupBy(shared, ({ task }) => task).values()]
  const of = (arm: Arm, among: CaseResult[] = shared): CaseResult[] => among.filter((one) => one.arm === arm)
  const meanOf = (arm: Arm, task: CaseResult[], measure: Measure): number =>
    jStat.mean(of(arm, task).map(measure))
  const isGraded = (arm: Arm): boolean => of(arm).every(({ resolved }) => resolved !== null)

  function summaryOf(arm: Arm): ArmSummary {
    const [first = arm] = arms
    const own = (measure: Measure): number[] => tasks.map((task) => meanOf(arm, task, measure))
    const gaps = (measure: Measure): number[] =>
      tasks.map((task) => meanOf(arm, task, measure) - meanOf(first, task, measure))
    const prompts = tasks.map((task) => ({
      part: sum(of(arm, task).map(({ spend }) => spend.cachedTokens)),
      whole: sum(of(arm, task).map(({ spend }) => spend.cachedTokens + spend.inputTokens)),
    }))
    const difference = {
      resolved: isGraded(arm) && isGraded(first) ? shareDifferenceInterval(gaps(resolvedOf)) : null,
      usd: meanInterval(gaps(usdOf)),
      seconds: meanInterval(gaps(secondsOf)),
    }
    return {
      arm,
      cases: of(arm).length,
      resolved: isGraded(arm) ? shareInterval(own(resolvedOf)) : null,
      usd: within(meanInterval(own(usdOf)), 0),
      seconds: within(meanInterval(own(secondsOf)), 0),
      cacheHitRate: ratioInterval(prompts),
      jevUsd: jStat.mean(own(({ spend }) => spend.jevUsd)),
      capped: of(arm).filter(({ end }) => end.startsWith('max-')).length,
      estimatedRequests: sum(of(arm).map(({ spend }) => spend.estimatedRequests)),
      difference: arm === first ? null : difference,
    }
  }

  return {
    tasks: tasks.length,
    leftOut: results.length - shared.length,
    arms: shared.length === 0 ? [] : arms.map(summaryOf),
  }
}
