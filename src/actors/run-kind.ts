import type { RunRow } from './store/runs.ts'
import type { Store } from './store/store.ts'
import type { Workflow } from './supervisor/workflow.ts'

export interface CommitRange {
  from: string
  to: string
}

/** A kind of run: how the supervisor runs it, and how people get at its results. */
export interface RunKind<Details> extends Workflow {
  details(store: Store, row: RunRow): Details
  /** The change that `choice` names, or the run's result if there is no choice. */
  change(store: Store, row: RunRow, choice: string | undefined): CommitRange
  /** The commit to apply. */
  result(store: Store, row: RunRow, choice: string | undefined): string
  /** Removes what only this kind leaves behind. Returns lines for the person. */
  discard(store: Store, row: RunRow): Promise<string[]>
}
