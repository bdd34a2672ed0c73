import type { CommitRange } from '../base/changes.ts'
import type { Workflow } from '../runtime/runnable.ts'
import type { RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'

/** Which change a person means. With no name, the run's result. */
export interface Choice {
  /** An attempt's number, or a contestant. */
  name?: string
  includeSetAside?: boolean
}

/** A kind of run: how the supervisor runs it, and how people get at its results. */
export interface RunKind<Details> extends Workflow {
  details(store: Store, row: RunRow): Details
  change(store: Store, row: RunRow, choice: Choice): CommitRange
  /** The commit to apply. */
  result(store: Store, row: RunRow, choice: Choice): string
  /** Removes what only this kind leaves behind. Returns lines for the person. */
  discard(store: Store, row: RunRow): Promise<string[]>
}
