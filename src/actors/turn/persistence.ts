import { present } from '../../machines/base/present.ts'
import { isResting } from '../../machines/lifecycle/ending.ts'
import { turnVersion } from '../../machines/turn/context.ts'
import type { Persistence } from '../runtime/live-actor.ts'
import type { Store } from '../store/store.ts'
import type { TaskRow } from '../store/tasks.ts'

/** A turn's state is stored in its task's row. `row` is that row as the turn began. */
export function turnPersistence({ tasks }: Store, row: TaskRow, isReview: boolean): Persistence {
  // A review on demand leaves a task that has ended, or was interrupted, as it is.
  const keepsStatus = isReview && (isResting(row.status) || row.isOpen)
  return {
    owner: { taskId: row.id },
    save: (snapshot, { status, ending }) =>
      tasks.saveState({
        ...row,
        ...(!keepsStatus && { status, ending }),
        snapshot,
        chartVersion: turnVersion,
      }),
    saveHalt: (ending) =>
      tasks.saveState({ ...present(tasks.get(row.id)), turns: row.turns, status: 'failedClosed', ending }),
  }
}
