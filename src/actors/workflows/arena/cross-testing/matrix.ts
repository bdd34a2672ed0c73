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
import { absentMode } from '../../../workspace/objects.ts'
import { readableDiff } from '../diffs.ts'
import { Entries } from '../entries.ts'
import type { Finalist } from '../final-rounds.ts'
import { provisionalRound, taskOf } from '../spec.ts'
import { layOver, textOf, type OwnTests } from './own-tests.ts'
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
        expected: some === changes ? expected : null,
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
    return { ...set, status: own.every(hasPassed) ? 'passesOnBase' : 'failsOnOwnCode', cells }
  }

  const cells = [
    cellOf(
      owner,
      own.filter(({ position }) => telling.includes(position)),
    ),
    cellOf(base, onBase),
  ]
  const onChanged: Trial[][] = []
  for (const rival of field.finalists.filter(({ id }) => id !== owner.id)) {
    const trials = await tryOn(rival, telling, repeated.has(rival.id) ? spec.finalRounds : 1)
    cells.push(cellOf(rival, trials))
    if (rival.standIn !== null) onChanged.push(trials)
  }
  if (await leansOnOwnNames(scope, tests, onChanged)) return { ...set, status: 'void', cells }

  const broken = brokenBy(scope, field.runs, owner).filter((position) => positions.includes(position))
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

/** The checks that pass on the base and fail on its code. The final runs cannot tell that if they have hidden tests. */
function brokenBy({ run, spec }: CrossTestScope, runs: FinalRuns, { id, entry }: Finalist): number[] {
  const entries = new Entries(run.store, run.runId, spec)
  const passedProvisionally = (name: string, at: number): boolean =>
    entries
      .checks(name, provisionalRound)
      .some(({ position, failure }) => position === at && failure === null)
  return [...spec.checks.keys()].filter((at) =>
    Object.keys(spec.hiddenFiles).length > 0
      ? passedProvisionally(entries.base, at) && !passedProvisionally(entry, at)
      : runs.base[at]?.every(Boolean) && !runs.contestants.get(id)?.[at]?.includes(true),
  )
}

/** On every rival the tests lack a name that the task does not give, or do not load for a reason that is not known. */
async function leansOnOwnNames(
  { spec, git }: CrossTestScope,
  { changes }: OwnTests,
  onRivals: Trial[][],
): Promise<boolean> {
  if (onRivals.length === 0 || onRivals.some((trials) => trials.every(hasPassed))) return false
  const wordsIn = (text: string): Set<string> =>
    new Set([...(text.match(/\w+/g) ?? []), ...(text.match(/[\w-]+/g) ?? [])])
  const inTask = wordsIn(taskOf(spec))
  const inTests = wordsIn((await Promise.all(changes.map(({ to }) => textOf(git, to)))).join('\n'))
  const isOwn = (path: string): boolean =>
    changes.some((change) => change.path.endsWith(path) || path.endsWith(change.path))
  return onRivals.every((trials) =>
    trials.map(lastOf).some(({ missingNames, tests }) => {
      const used = missingNames.filter((name) => inTests.has(name))
      return used.length > 0
        ? used.some((name) => !inTask.has(name))
        : tests?.tallies.some(({ unloaded }) => unloaded.some(isOwn))
    }),
  )
}
