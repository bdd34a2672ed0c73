// Runs of one check with one test set on one code. Each is recorded by its tree, so identical files run once.
import * as z from 'zod'
import { messageSchema, msg } from '../../../../machines/base/message.ts'
import { present } from '../../../../machines/base/present.ts'
import type { RunScope } from '../../../runtime/run-scope.ts'
import { logName } from '../../../work/command-log.ts'
import { failingAssertion, missingNames } from '../../../work/test-reports/failures.ts'
import { missingTests, testReportSchema, type TestReport } from '../../../work/test-reports/report.ts'
import type { FreshCheckouts } from '../../../work/verification/fresh-checkouts.ts'
import type { Git } from '../../../workspace/git.ts'
import { commitTree } from '../../../workspace/objects.ts'
import type { Use } from '../../../workspace/worktrees.ts'
import { Entries } from '../entries.ts'
import type { MatchSpec } from '../spec.ts'

export interface CrossTestScope {
  run: RunScope
  spec: MatchSpec
  git: Git
  /** Without the hidden tests, which the base would fail whatever a contestant's tests do. */
  checkouts: FreshCheckouts
  use: Use
}

const testRunSchema = z.object({
  failure: messageSchema.nullable(),
  tests: testReportSchema.nullable(),
  assertion: z.string(),
  missingNames: z.array(z.string()),
  log: z.string(),
})
export type TestRun = z.infer<typeof testRunSchema>

export interface Subject {
  /** For the log's name, such as `c1-on-c2`. */
  label: string
  /** The code without the tests. Its checkout is used. */
  commit: string
  /** The code with the tests. */
  tree: string
  position: number
  /** What the same tests reported on their owner's code. They must all run here too. */
  expected: TestReport | null
}

/** A report is published, and this would name the person's home. */
const checkoutPath = /(?<![^\s'"(])[^\s'"(]*[/\\]worktrees[/\\]troupe-[\w-]+[/\\]/g

export class OutOfTime extends Error {}

/** A match that used all its time still gets cross-tests, as it gets a verdict. */
const graceOf = (ms: number): number => Math.max(60_000, ms / 4)

/** Up to `times` runs. They end with the first whose result is not `goesOn`. */
export async function runsOf(
  scope: CrossTestScope,
  subject: Subject,
  times: number,
  goesOn: 'passing' | 'failing',
): Promise<TestRun[]> {
  const runs: TestRun[] = []
  for (let number = 1; number <= times; number++) {
    const testRun = await runOnce(scope, subject, number)
    runs.push(testRun)
    if ((testRun.failure === null) !== (goesOn === 'passing')) break
  }
  return runs
}

async function runOnce(
  scope: CrossTestScope,
  { label, commit, tree, position, expected }: Subject,
  number: number,
): Promise<TestRun> {
  const { run, spec, git, checkouts, use } = scope
  const { runId, store } = run
  const entries = new Entries(store, runId, spec)
  const key = entries.key(entries.of('cross'), `${tree}-${position}-${number}`)
  const recorded = store.effects.recall(key, testRunSchema)
  if (recorded !== undefined) return recorded.result
  const { ms } = spec.ceilings.run
  if (run.time.ms > ms + graceOf(ms)) throw new OutOfTime()

  const step = `${entries.of('cross')}-${label}-${number}-check-${position + 1}`
  const command = {
    actor: use.actor,
    step,
    slot: 'checks',
    commit: await commitTree(git, tree, commit, label),
    argv: present(spec.checks[position]).argv,
    timeoutMs: spec.checkTimeoutMs,
    sandbox: spec.sandbox,
    watch: [],
    readsTests: spec.countTests,
  }
  const { failure: exit, tests, stdout, stderr } = await checkouts.runIn(commit, command, use.signal)
  const isShort = missingTests(expected, tests, expected === null) !== null
  const failure =
    exit ?? (isShort ? msg`exited with status 0, but did not run and pass all of those tests` : null)
  const output = failure === null ? '' : `${stdout}\n${stderr}`.replaceAll(checkoutPath, '')
  const testRun = {
    failure,
    tests,
    assertion: failingAssertion(output),
    missingNames: missingNames(output),
    log: logName(use.actor, step),
  }
  store.db.transaction(() => {
    store.effects.record(key, testRunSchema, testRun)
    store.runs.setCrashes(runId, 0)
  })
  return testRun
}
