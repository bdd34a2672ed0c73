// Runs each contestant's tests on its own code, on the base and on every rival's code.
import {
  noCrossTests,
  type Cell,
  type CrossTests,
  type TestSet,
} from '../../../../machines/arena/cross-tests.ts'
import { leadersOf } from '../../../../machines/arena/decision.ts'
import type { Entrant } from '../../../../machines/arena/ranking.ts'
import { contestAfter, flakyChecks, type FinalRuns } from '../../../../machines/arena/verdict.ts'
import { msg } from '../../../../machines/base/message.ts'
import { present } from '../../../../machines/base/present.ts'
import { clip } from '../../../base/text.ts'
import { testsRun } from '../../../work/test-reports/report.ts'
import { absentMode } from '../../../workspace/objects.ts'
import { testsIn } from '../checks.ts'
import { readableDiff } from '../diffs.ts'
import { Entries } from '../entries.ts'
import type { Finalist } from '../final-rounds.ts'
import { provisionalRound } from '../spec.ts'
import { layOver, type OwnTests } from './own-tests.ts'
import { leansOnOwnNames } from './private-names.ts'
import { OutOfTime, runsOf, type CrossTestScope, type Subject, type TestRun } from './test-runs.ts'

export interface Field {
  finalists: Finalist[]
  ownTests: OwnTests[]
  /** The checks' results without those tests. */
  runs: FinalRuns
  entrants: Entrant[]
}

type Code = Pick<Finalist, 'id' | 'commit' | 'tree'>

/** One check's runs on one code. The last one decides. */
interface Trial {
  position: number
  runs: TestRun[]
}

const editsChars = 4000
const lastOf = ({ runs }: Trial): TestRun => present(runs.at(-1))
const hasPassed = (trial: Trial): boolean => lastOf(trial).failure === null

export async function crossTest(scope: CrossTestScope, field: Field): Promise<CrossTests> {
  const { run, spec } = scope
  const flaky = flakyChecks(field.runs)
  const positions = [...spec.checks.keys()].filter((at) => !flaky.includes(at) && !spec.checks[at]?.isHidden)
  if (field.ownTests.length === 0 || positions.length === 0) return noCrossTests
  run.log(msg`Cross-testing, with the tests of ${field.ownTests.map(({ owner }) => owner.id).join(', ')}.`)

  // A rival runs each set once. One that then leads must pass in every round, and may lose the lead by that.
  const repeated = new Set<string>()
  try {
    for (;;) {
      const sets: TestSet[] = []
      for (const tests of field.ownTests) sets.push(await trySet(scope, field, tests, positions, repeated))
      const crossTests = { sets, isCutShort: false }
      const leaders = leadersOf(contestAfter(field.runs, field.entrants, crossTests))
      if (leaders.every(({ id }) => repeated.has(id))) return crossTests
      for (const { id } of leaders) repeated.add(id)
    }
  } catch (error) {
    if (error instanceof OutOfTime) return { sets: [], isCutShort: true }
    throw error
  }
}

async function trySet(
  scope: CrossTestScope,
  field: Field,
  tests: OwnTests,
  positions: number[],
  repeated: Set<string>,
): Promise<TestSet> {
  const { run, spec, git } = scope
  const { owner, changes } = tests
  const base: Code = { id: 'base', commit: spec.workspace.base, tree: spec.workspace.baseTree }
  const own: Trial[] = []

  async function tryOn(code: Code, at: number[], times: number, some = changes): Promise<Trial[]> {
    const tree = await layOver(git, run.folder.scratch, code.tree, some)
    const label = `${owner.id}${some === changes ? '' : '-edits'}-on-${code.id}`
    const trials: Trial[] = []
    for (const position of at) {
      const expected = own.find((trial) => trial.position === position)?.runs[0]?.tests ?? null
      const subject: Subject = {
        label,
        commit: code.commit,
        tree,
        position,
        expected: some === changes && !hasTestsInCode(scope, owner, position) ? expected : null,
      }
      trials.push({
        position,
        runs: await runsOf(scope, subject, times, code === base ? 'failing' : 'passing'),
      })
    }
    return trials
  }
  function cellOf({ id: code }: Code, trials: Trial[]): Cell {
    const shown = present(trials.find((trial) => !hasPassed(trial)) ?? trials[0])
    const { failure, assertion, log } = lastOf(shown)
    const { command } = present(spec.checks[shown.position])
    return { code, passed: failure === null, command, runs: shown.runs.length, failure, assertion, log }
  }
  const positionsOf = (trials: Trial[]): number[] => trials.map(({ position }) => position)
  const set = {
    owner: owner.id,
    files: changes.map(({ path }) => path),
    changesExpectations: false,
    edits: '',
  }

  own.push(...(await tryOn(owner, positions, spec.finalRounds)))
  const onBase = await tryOn(base, positionsOf(own.filter(hasPassed)), spec.finalRounds)
  const telling = positionsOf(onBase.filter((trial) => !hasPassed(trial)))
  if (telling.length === 0) {
    const cells = [cellOf(owner, own), ...(onBase.length > 0 ? [cellOf(base, onBase)] : [])]
    const failsOwn =
      onBase.length === 0 ||
      own.some((trial) => !hasPassed(trial) && passesWithout(scope, field.runs, owner, trial.position))
    return { ...set, status: failsOwn ? 'failsOnOwnCode' : 'passesOnBase', cells }
  }

  const cells = [
    cellOf(
      owner,
      own.filter(({ position }) => telling.includes(position)),
    ),
    cellOf(base, onBase),
  ]
  const onChanged: TestRun[][] = []
  for (const rival of field.finalists.filter(({ id }) => id !== owner.id)) {
    const trials = await tryOn(rival, telling, repeated.has(rival.id) ? spec.finalRounds : 1)
    cells.push(cellOf(rival, trials))
    if (rival.standIn !== null) onChanged.push(trials.map(lastOf))
  }
  if (await leansOnOwnNames(scope, tests, onChanged)) return { ...set, status: 'void', cells }

  const broken = positions.filter(
    (at) => passesWithout(scope, field.runs, null, at) && !passesWithout(scope, field.runs, owner, at),
  )
  const edits = changes.filter(({ from }) => from.mode !== absentMode)
  const mends =
    broken.length > 0 &&
    edits.length > 0 &&
    broken.every((at) => positionsOf(own.filter(hasPassed)).includes(at))
  // A test that was only weakened passes on the base.
  if (
    !mends ||
    (await tryOn(base, broken, 1, edits.length < changes.length ? edits : changes)).every(hasPassed)
  )
    return { ...set, status: 'evidence', cells }
  const patch = await readableDiff(git, base.tree, await layOver(git, run.folder.scratch, base.tree, edits))
  return { ...set, status: 'evidence', cells, changesExpectations: true, edits: clip(patch, editsChars) }
}

/** Whether a check passes on that code without the set. The final runs cannot tell if they have hidden tests. */
function passesWithout(
  { run, spec }: CrossTestScope,
  runs: FinalRuns,
  owner: Finalist | null,
  at: number,
): boolean {
  if (Object.keys(spec.hiddenFiles).length === 0)
    return (owner ? runs.contestants.get(owner.id) : runs.base)?.[at]?.includes(true) === true
  const entries = new Entries(run.store, run.runId, spec)
  return entries
    .checks(owner?.entry ?? entries.base, provisionalRound)
    .some(({ position, failure }) => position === at && failure === null)
}

/** Tests inside its code, such as doctests, are in its reports and in no rival's. */
function hasTestsInCode({ run, spec }: CrossTestScope, { entry }: Finalist, at: number): boolean {
  const entries = new Entries(run.store, run.runId, spec)
  const [own, base] = [entry, entries.base].map((name) => {
    const row = entries.checks(name, provisionalRound).find(({ position }) => position === at)
    const report = row && testsIn(row)
    return report && testsRun(report)
  })
  return own !== base
}
