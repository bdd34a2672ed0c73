import { msg } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import { completed, isResting } from '../../machines/lifecycle/ending.ts'
import { turnVersion } from '../../machines/turn/context.ts'
import type { Persistence } from '../runtime/live-actor.ts'
import type { Store } from '../store/store.ts'
import type { TaskRow } from '../store/tasks.ts'

/** A turn's state is stored in its task's row. `row` is that row as the turn began. */
export function turnPersistence({ tasks }: Store, row: TaskRow): Persistence {
  return {
    owner: { taskId: row.id },
    save: (snapshot, { status, ending }) =>
      tasks.saveState({ ...row, status, ending, snapshot, chartVersion: turnVersion }),
    saveHalt: (ending) =>
      tasks.saveState({ ...present(tasks.get(row.id)), turns: row.turns, status: 'failedClosed', ending }),
  }
}

/** However a review on demand goes, its task stays as it ended, or stays interrupted. */
export function reviewPersistence({ tasks }: Store, row: TaskRow): Persistence {
  const ending = completed(msg`The turn has ended.`)
  const kept = isResting(row.status) || row.isOpen ? row : { ...row, status: ending.status, ending }
  return {
    owner: { taskId: row.id },
    save: (snapshot) => tasks.saveState({ ...kept, snapshot, chartVersion: turnVersion }),
    saveHalt: () => undefined,
  }
}
