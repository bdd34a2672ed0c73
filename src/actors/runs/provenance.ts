// What a reviewer needs besides a run's figures: how they were taken, and what changed.
import type { CommitRange, FileStat } from '../base/changes.ts'
import type { Gate, Registration } from '../config/evaluator.ts'
import type { Settings } from '../config/settings.ts'
import type { ReviewBranch } from '../store/review-branches.ts'
import { measuredSpecSchema } from '../work/measuring/spec.ts'
import { registrationOf, requireSameRegistration } from '../work/measuring/unchanged.ts'
import type { StoredRun } from '../workflows/contract.ts'
import type { AnyWorkflow } from '../workflows/table.ts'
import { changesBetween, linesBetween } from '../workspace/objects.ts'
import { within } from '../workspace/paths.ts'
import { storageOf } from '../workspace/repository.ts'

export interface Provenance {
  /** Undefined if the run has no evaluator, or its registration has changed or gone since. */
  evaluator?: {
    registration: Registration
    /** A config or troupe.yml has it, so a command can name it. */
    isNamed: boolean
    addedGates: Gate[]
  }
  /** Undefined for a run that version 0.1.0 started. */
  machine?: string
  /** `differing` are the files that it does not have as they were measured. */
  branch?: ReviewBranch & { differing: string[] }
  /** Undefined if the run has no result, or git no longer has it. */
  change?: CommitRange & { files: FileStat[] }
}

export async function provenanceOf(
  run: StoredRun,
  workflow: AnyWorkflow,
  settings: Settings,
): Promise<Provenance> {
  const { store, row, spec } = run
  const branch = store.reviewBranches.get(row.id)
  const git = storageOf(spec.workspace.repository)
  async function change(): Promise<Provenance['change']> {
    const range = branch ? { from: branch.base, to: branch.tip } : workflow.change(run, {})
    return { ...range, files: await linesBetween(git, range.from, range.to) }
  }
  const differences = branch && (await changesBetween(git, branch.tip, branch.result).catch(() => []))
  const isHidden = within(spec.workspace.hidden)
  const differing = (differences ?? []).map(({ path }) => path).filter((path) => !isHidden(path))
  return {
    evaluator: evaluatorOf(row.spec, settings),
    machine: spec.machine,
    branch: branch && { ...branch, differing },
    change: await change().catch(() => undefined),
  }
}

function evaluatorOf(specJson: string, settings: Settings): Provenance['evaluator'] {
  try {
    const spec = measuredSpecSchema.parse(JSON.parse(specJson))
    const registration = registrationOf(spec, settings)
    requireSameRegistration(spec, registration)
    const { origin, addedGates = [] } = spec.evaluator
    return { registration, isNamed: origin === undefined || origin === 'file', addedGates }
  } catch {
    return undefined
  }
}
