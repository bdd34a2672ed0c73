import { join } from 'node:path'
import { table } from '../../src/host/render/format.ts'
import { count, dollars } from '../../src/machines/base/amounts.ts'
import { writeJson } from './files.ts'
import type { Interval } from './intervals.ts'
import { readResults, totalUsd } from './results.ts'
import { sum } from './spend.ts'
import { readPlan } from './stored-plan.ts'
import { summarize, type ArmSummary } from './summary.ts'
import { writePredictions } from './swe-bench.ts'

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`
const usd = (amount: number): string => amount.toFixed(4)
const seconds = (amount: number): string => amount.toFixed(1)

/** Writes report.json and the predictions, and returns the text. */
export function report(out: string): string {
  const plan = readPlan(out)
  const summary = { plan, totalUsd: totalUsd(out), ...summarize(readResults(out)) }
  const { tasks, leftOut, arms } = summary
  writeJson(join(out, 'report.json'), summary)
  writePredictions(out)

  const estimated = sum(arms.map(({ estimatedRequests }) => estimatedRequests))
  const limits = `${dollars(plan.maxUsd)}, ${count(plan.maxRequests, 'request')} and ${count(plan.maxMinutes, 'minute')}`
  return [
    `${plan.model} at effort ${plan.effort}, on ${count(tasks, 'task')}, with ${limits} a case. Brackets are 95% intervals.`,
    arms.length > 0 && armsTable(arms),
    arms.length > 1 && differencesTable(arms),
    leftOut > 0 && `Left out until every arm has finished the same task: ${count(leftOut, 'case')}.`,
    estimated > 0 && `With no usage reported, and charged by estimate: ${count(estimated, 'request')}.`,
    arms.some(({ resolved }) => resolved === null) &&
      `Some cases are not graded. For SWE-bench, grade ${join(out, 'predictions')}/*.jsonl, and give the reports to \`report\`.`,
    `Spent in all, with unfinished attempts: ${dollars(summary.totalUsd)}.`,
  ]
    .filter(Boolean)
    .join('\n\n')
}

function armsTable(arms: ArmSummary[]): string {
  return table(
    ['Arm', 'Cases', 'Resolved', 'USD a case', 'Of it, Jev', 'Seconds a case', 'Cache hits', 'Capped'],
    arms.map((one) => [
      one.arm,
      String(one.cases),
      shown(one.resolved, percent),
      shown(one.usd, usd),
      usd(one.jevUsd),
      shown(one.seconds, seconds),
      shown(one.cacheHitRate, percent),
      String(one.capped),
    ]),
  )
}

function differencesTable(arms: ArmSummary[]): string {
  const rows = arms.flatMap(({ arm, difference: gap }) =>
    gap ? [[arm, shown(gap.resolved, percent), shown(gap.usd, usd), shown(gap.seconds, seconds)]] : [],
  )
  return table([`Less ${arms[0]?.arm}`, 'Resolved', 'USD a case', 'Seconds a case'], rows)
}

function shown(interval: Interval | null, format: (value: number) => string): string {
  if (interval === null) return '-'
  const { value, low, high } = interval
  return low === null || high === null ? format(value) : `${format(value)} [${format(low)}, ${format(high)}]`
}
