import { counted } from '../base/amounts.ts'
import { msg } from '../base/message.ts'
import type { TestRun } from '../session/test-runs.ts'
import { namesFile, namesTest } from './names.ts'
import type { Ask, LaterWork, Ruling } from './questions.ts'

const confirmed = 1
const takenUp = 0.75
const refuted = 0

export function assessClaims({ report, later }: Ask<'assessment'>): Ruling<'assessment'> {
  const qualities = claimsOf(report).flatMap((claim) => qualityOf(claim, later) ?? [])
  if (qualities.length === 0)
    return { answer: null, why: msg`No later edit or test run bears on what the report names.` }
  const held = qualities.filter((quality) => quality !== refuted).length
  return {
    answer: qualities.reduce((sum, quality) => sum + quality) / qualities.length,
    why: msg`${counted(qualities.length, 'claim')} could be checked, and ${held} held.`,
  }
}

/** A claim is a paragraph or an item of a list. */
function claimsOf(report: string): string[] {
  return report.split(/\n\s*\n|\n(?=[-*•] |\d+[.)] )/)
}

/** A claim is scored only if the executor went on to edit a file that the claim names. */
function qualityOf(claim: string, { edited, tests, failingBefore }: LaterWork): number | undefined {
  if (!edited.some((path) => namesFile(claim, path))) return undefined
  const failsAsNamed = ({ key, outcome, failing }: TestRun): boolean =>
    outcome === 'failed' && [key, ...failing].some((test) => namesTest(claim, test))
  const commands = new Set([...failingBefore, ...tests].filter(failsAsNamed).map(({ key }) => key))
  const latest = tests.findLast((run) =>
    run.outcome === 'passed' ? commands.has(run.key) : failsAsNamed(run),
  )
  if (latest === undefined) return takenUp
  return latest.outcome === 'passed' ? confirmed : refuted
}
