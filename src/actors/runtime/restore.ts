import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import type { Lifecycle } from '../../machines/lifecycle/states.ts'
import { messageOf, TroupeError } from '../base/errors.ts'
import type { StoredSnapshot } from '../store/runs.ts'
import type { Runnable } from './runnable.ts'

export interface RestorePoint {
  value: 'paused' | 'failedClosed'
  context: Lifecycle
}

/**
 * Whatever state a run was saved in, it is restored at rest with its context, and leaves through RESUME
 * and `recovering`. So no invoke restarts before orphans are ended, and a changed chart cannot hang.
 */
export function restorePoint(workflow: Runnable, { snapshot, chartVersion }: StoredSnapshot): RestorePoint {
  if (chartVersion > workflow.version) {
    throw new TroupeError(
      msg`The run was saved by a newer Troupe: its chart has version ${chartVersion}, and this one has ${workflow.version}.`,
      msg`Update dsh-troupe in this profile, then resume the run.`,
    )
  }
  try {
    const { context } = z.object({ context: workflow.contextSchema }).parse(JSON.parse(snapshot))
    const value = context.ending?.status === 'failedClosed' ? 'failedClosed' : 'paused'
    return { value, context: { ...context, children: [] } }
  } catch (error) {
    throw new TroupeError(
      msg`The run's snapshot is unreadable: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
      msg`Cancel the run. What it has kept can still be read and applied.`,
    )
  }
}
