// Whether the evaluator reads the files that proposers may change. With an editable Python install, it does not.
import { join } from 'node:path'
import { msg } from '../../../machines/base/message.ts'
import { withScratchFolder } from '../../base/files.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Store } from '../../store/store.ts'
import type { Measurer } from '../../work/measuring/measurer.ts'
import { mean, spread } from '../../work/measuring/statistics.ts'
import { buildConfiguration, runnerConfiguration } from '../../work/protection/judge-files.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { SetupError } from '../../work/setup-error.ts'
import { commitTree, entriesOf, withEntries } from '../../workspace/objects.ts'
import { matching } from '../../workspace/paths.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { mayChange } from './protection.ts'
import type { ResearchSpec } from './spec.ts'

const key = 'probe'
/** No programming language or data format accepts this. */
const spoiledText = `}{ Troupe spoiled this file, to see whether the evaluator reads it. )(\n`
/** Spoiling one of these stops an evaluator wherever it loads the code from. */
const isConfiguration = matching([...runnerConfiguration, ...buildConfiguration, '**/package.json'])
/** A value within this many standard deviations of the baseline may be noise. */
const noiseBand = 5

export const unnoticedWarning = msg`The evaluator gave the same result with the mutable files spoiled, so it seems not to read them. It may load the code from your checkout, as an editable Python install does.`

/** Measures the base once, with the mutable files spoiled. */
export async function probe(
  run: RunScope,
  spec: ResearchSpec,
  steps: RunSteps,
  measurer: Measurer,
  use: Use,
): Promise<void> {
  const { runId, store, folder } = run
  const { base } = spec.workspace
  if (store.attempts.count(runId) > 0 || store.measurements.get(runId, key) !== undefined) return
  const git = steps.git.with({ signal: use.signal })
  const isMutable = mayChange(spec)
  const mutable = (await entriesOf(git, base)).filter(
    ({ path, mode }) => mode.startsWith('100') && isMutable(path),
  )
  const code = mutable.filter(({ path }) => !isConfiguration(path))
  if (mutable.length === 0) return

  const id = await git.text(['hash-object', '-w', '--stdin'], { input: spoiledText })
  const spoiled = (code.length > 0 ? code : mutable).map((entry) => ({ ...entry, id }))
  const tree = await withScratchFolder(folder.scratch, (scratch) =>
    withEntries(git, join(scratch, 'index'), base, spoiled),
  )
  const commit = await commitTree(git, tree, base, 'Spoil the mutable files')
  try {
    await measurer.sampler({ ...use, isCold: true }).take({ key, commit, isFirstLook: true })
  } catch (error) {
    // The setup noticed.
    if (!(error instanceof SetupError)) throw error
  }
  if (wentUnnoticed(store, runId, base)) run.log(unnoticedWarning)
}

/** A kept attempt shows that the evaluator notices a change after all. */
export function wentUnnoticed({ measurements, attempts }: Store, runId: string, base: string): boolean {
  const sample = measurements.get(runId, key)
  if (sample === undefined || 'problem' in sample || attempts.best(runId)?.number !== 0) return false
  const values = measurements.valuesOf(runId, base)
  return (
    values.includes(sample.metric) || Math.abs(sample.metric - mean(values)) <= noiseBand * spread(values)
  )
}
