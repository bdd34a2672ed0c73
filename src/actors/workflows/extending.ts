// What every kind of run requires of an extension.
import { joined, msg, type Message } from '../../machines/base/message.ts'
import { isFinal, statusWords, type Asker } from '../../machines/lifecycle/ending.ts'
import { reachedCeiling, type Spend } from '../../machines/lifecycle/spend.ts'
import { reasonOf, TroupeError } from '../base/errors.ts'
import type { RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'

/** `check` throws if something that the run rests on has changed. */
export async function requireUnchanged(refusal: Message, check: () => Promise<void>): Promise<void> {
  try {
    await check()
  } catch (error) {
    throw new TroupeError(
      joined([refusal, reasonOf(error)]),
      msg`The run is unchanged. Put that back as it was, or apply the result and start a new run.`,
    )
  }
}

export function requireFinished({ id, status }: RunRow): void {
  if (!isFinal(status))
    throw new TroupeError(
      msg`Run ${id} is ${statusWords[status]}, not finished.`,
      msg`Extend it once it has ended.`,
    )
}

export function requireRightToExtend({ id, ending }: RunRow, by: Asker): void {
  if (by === 'model' && ending?.by === 'person')
    throw new TroupeError(
      msg`A person cancelled run ${id}, and only a person can extend it.`,
      msg`Ask them to use \`/troupe extend ${id}\`.`,
    )
}

/** `remedyBy` says how to raise the total that the flag sets. */
export function requireBudgetLeft(
  { agentSessions }: Store,
  { id, activeMs }: RunRow,
  ceiling: Spend,
  remedyBy: (flag: string) => Message,
): void {
  const reached = reachedCeiling({ ...agentSessions.spentByRun(id), ms: activeMs }, ceiling)
  if (reached === undefined) return
  throw new TroupeError(
    msg`Run ${id} has reached its ${reached.words}.`,
    reached.limit === 'maxRunRequests'
      ? msg`Apply its result, and start a new run.`
      : remedyBy(`--${reached.limit.replace('_', '-')}`),
  )
}
