import type { PromiseActorLogic } from 'xstate'
import { msg } from '../../machines/base/message.ts'
import type { EffectInput } from '../../machines/lifecycle/effect-slot.ts'
import { isFinal, type Ending } from '../../machines/lifecycle/ending.ts'
import type { QuiesceInput } from '../../machines/lifecycle/states.ts'
import { reasonOf, TroupeError } from '../base/errors.ts'
import { removeTempFolders } from '../process/temp-folder.ts'
import { effect } from './effect.ts'
import type { RunScope } from './run-scope.ts'

const unwindTimeoutMs = 30_000

/** Deals with the commands that run on other machines, which the reaper cannot reach. */
interface Remote {
  settle(ending: Ending | null, actor?: string): Promise<void>
}

export function quiesceChild(run: RunScope, remote: Remote): PromiseActorLogic<void, QuiesceInput> {
  return effect(run, async ({ actor, ending }: QuiesceInput) => {
    await quiet(run, actor)
    await remote.settle(ending, actor)
  })
}

/** `cleanUp` runs only on the way to a final state: a pause or a doubt deletes nothing. */
export function quiesceRun(
  run: RunScope,
  remote: Remote,
  cleanUp: (ending: Ending) => Promise<void>,
): PromiseActorLogic<void, QuiesceInput> {
  return effect(run, async ({ ending }: QuiesceInput, signal) => {
    await quiet(run)
      .then(() => remote.settle(ending))
      .catch((error: unknown) => {
        if (!ending?.despiteDoubt) throw error
        run.log(msg`Released in spite of a doubt. ${reasonOf(error)}`)
      })
    signal.throwIfAborted()
    await removeTempFolders(run.reaper.marker())
    if (ending !== null && isFinal(ending.status)) await cleanUp(ending)
  })
}

/** The deadline moves back by whatever time is not charged to the run. */
export function awaitDeadline(run: RunScope): PromiseActorLogic<void, EffectInput & { deadline: number }> {
  return effect(run, ({ deadline }, signal) => run.time.until(run.time.ms + deadline - Date.now(), signal))
}

/** Proves that an actor, or the whole run, has no effect and no process left. */
export async function quiet({ inFlight, reaper }: RunScope, actor?: string): Promise<void> {
  const unwound = await inFlight.unwind(actor, reaper.graceMs + unwindTimeoutMs)
  await reaper.sweep(actor)
  if (unwound) return
  throw new TroupeError(
    msg`An agent or a command of this run did not stop when it was told to.`,
    msg`Restart dsh, then resume the run.`,
  )
}
