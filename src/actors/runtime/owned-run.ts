// Connects a stored run to a live actor.
import { msg, type Message } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import type { Command } from '../../machines/lifecycle/commands.ts'
import { failedClosed } from '../../machines/lifecycle/ending.ts'
import { reasonOf, TroupeError } from '../base/errors.ts'
import { outageIn, type Outage } from '../base/outage.ts'
import type { RunRow } from '../store/runs.ts'
import type { ActiveTime } from './active-time.ts'
import { endingLine } from './describe.ts'
import { quiet } from './lifecycle-effects.ts'
import { LiveActor } from './live-actor.ts'
import { restorePoint, type RestorePoint } from './restore.ts'
import type { RunScope } from './run-scope.ts'
import { readSpec } from './run-spec.ts'
import type { Runnable } from './runnable.ts'

export type RunServices = Pick<RunScope, 'store' | 'folder' | 'ports' | 'settings' | 'reaper'>

export interface OwnedRun {
  /** When it has settled, the run has no effect and no process left, or has failed closed. */
  actor: LiveActor
  /** With a command, the run is restored from its snapshot to obey it. With none, it is new. */
  start: (command?: Command) => void
  /** The outage that halted the actor, if one did. The run's stored state is then still that of its last save. */
  outage: () => Outage | undefined
}

export function ownRun(
  row: RunRow,
  workflow: Runnable,
  services: RunServices & Pick<RunScope, 'waits' | 'send'> & { time: ActiveTime },
): OwnedRun {
  const { store, time } = services
  const { id: runId } = row
  let outage: Outage | undefined
  const log = (text: Message): void => store.events.add(runId, text)

  const actor: LiveActor = new LiveActor(store, {
    owner: { runId },
    save(snapshot, state) {
      store.runs.saveSnapshot(runId, { snapshot, chartVersion: workflow.version })
      store.runs.saveState(runId, state)
      time.charge()
    },
    saveEnding: (ending) => log(endingLine(ending)),
    saveHalt(_, error) {
      outage = outageIn(error)
      if (outage !== undefined) return quiet(scope)
      return quiet(scope).finally(() => {
        const ending = failedClosed(error, store.runs.headline(runId)?.ending)
        store.runs.saveState(runId, { status: 'failedClosed', ending, activity: '' })
        log(endingLine(ending))
      })
    },
    explainFailedSave: (error) =>
      outageIn(error) ??
      new TroupeError(
        msg`The run stopped because its state could not be saved. ${reasonOf(error)}`,
        msg`${error instanceof TroupeError ? error.remedy : msg`Fix the cause.`} A resume carries on from the last save.`,
      ),
  })
  const scope: RunScope = {
    ...services,
    runId,
    log,
    inFlight: actor.inFlight,
    save: () => actor.save(),
    halt: (error) => actor.halt(error),
  }

  function restore(command: Command): RestorePoint {
    try {
      return restorePoint(workflow, present(store.runs.snapshot(runId)))
    } catch (error) {
      // Releasing a run needs nothing from its snapshot.
      if (command.type !== 'CANCEL') throw error
      return { value: 'failedClosed', context: workflow.newContext(readSpec(workflow.specSchema, row.spec)) }
    }
  }

  return {
    actor,
    outage: () => outage,
    start: (command) =>
      actor.start(() => {
        const spec = readSpec(workflow.specSchema, row.spec)
        const chart = workflow.provide(scope, spec)
        if (command === undefined) return { chart, context: workflow.newContext(spec) }
        const { value, context } = restore(command)
        return { chart, context, from: { value, event: command } }
      }),
  }
}
