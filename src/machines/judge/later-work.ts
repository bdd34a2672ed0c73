import type { Fact, TestFact } from '../session/facts.ts'
import type { LaterWork } from './questions.ts'

const isTest = (fact: Fact): fact is TestFact => fact.kind === 'test'

/** The edits and test runs that followed the report at `index`. */
export function workAfter(facts: readonly Fact[], index: number): LaterWork {
  const [report, ...later] = facts.slice(index)
  // The working tree is not diffed when a worker reports, so a later diff may show the worker's own changes.
  const trustsComparisons = report?.kind === 'report' && report.role !== 'worker'
  const edited = later.flatMap((fact) =>
    fact.kind === 'edit' || (fact.kind === 'changed' && trustsComparisons) ? [fact.path] : [],
  )
  const latestBefore = new Map(
    facts
      .slice(0, index)
      .filter(isTest)
      .map((run) => [run.key, run]),
  )
  return {
    edited: [...new Set(edited)],
    tests: later.filter(isTest).map(({ key, outcome, failing }) => ({ key, outcome, failing })),
    failingBefore: [...latestBefore.values()].filter(({ outcome }) => outcome === 'failed'),
  }
}
