import type { RunScope } from '../../../runtime/run-scope.ts'
import type { Measurer } from '../../../work/measuring/measurer.ts'
import type { RunSteps } from '../../../work/run-steps.ts'
import type { ResearchSpec } from '../spec.ts'

/** What one proposer's brief and tools work with. */
export interface ProposerScope {
  run: RunScope
  spec: ResearchSpec
  steps: RunSteps
  measurer: Measurer
  actor: string
  number: number
  lane: number
  /** The commit that its edit is counted from, and the attempt whose files it began with. `start_from` changes both. */
  origin: { parent: string; parentNumber?: number }
}

export function editSlot(lane: number): string {
  return `edit${lane}`
}
