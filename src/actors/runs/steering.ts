import { msg, type Message } from '../../machines/base/message.ts'
import { isFinal, type Asker } from '../../machines/lifecycle/ending.ts'
import { TroupeError } from '../base/errors.ts'
import type { Settings } from '../config/settings.ts'
import { sendToFinishedRun } from '../runtime/finished-run.ts'
import { writeSpec } from '../runtime/run-spec.ts'
import type { Store } from '../store/store.ts'
import type { Extension } from '../workflows/contract.ts'
import type { AnyWorkflow } from '../workflows/table.ts'
import type { Catalog } from './catalog.ts'

/** The changes to a run that only some workflows allow. They work whichever process owns the run. */
export class Steering {
  readonly #store: Store
  readonly #catalog: Catalog
  readonly #settings: Settings

  constructor(store: Store, catalog: Catalog, settings: Settings) {
    this.#store = store
    this.#catalog = catalog
    this.#settings = settings
  }

  /** Leaves the run paused, for the caller to resume or to queue. */
  async extend(id: string, extension: Extension, by: Asker): Promise<void> {
    const store = this.#store
    const workflow = await this.#catalog.workflowOf(id)
    const plan = (): ReturnType<NonNullable<AnyWorkflow['extend']>> => {
      if (workflow.extend === undefined) throw unsupported(id, workflow, msg`extended`)
      return workflow.extend(this.#catalog.read(id, workflow), extension, by, this.#settings)
    }
    // The quick refusals come first. The transaction plans again, from the run as it is by then.
    plan()
    await workflow.requireExtensible?.(this.#catalog.read(id, workflow), this.#settings)
    store.db.transaction(() => {
      const { spec, event } = plan()
      // A paused run has been admitted already.
      if (isFinal(this.#catalog.row(id).status)) workflow.admit?.(store, spec, this.#settings)
      store.runs.setSpec(id, writeSpec(workflow.specSchema, spec))
      sendToFinishedRun(store, workflow, id, event)
    })
  }

  /** Leaves a finished run paused, for the caller to resume or to queue. */
  async keep(id: string, name: string): Promise<{ dropped: number[]; isReopened: boolean }> {
    const store = this.#store
    const workflow = await this.#catalog.workflowOf(id)
    await workflow.requireKeepable?.(this.#catalog.read(id, workflow), name, this.#settings)
    return store.db.transaction(() => {
      const run = this.#catalog.read(id, workflow)
      if (workflow.keep === undefined)
        throw new TroupeError(
          msg`Run ${id} is ${workflow.noun}, which has no attempts.`,
          msg`Name a research run.`,
        )
      const { dropped, event } = workflow.keep(run, name)
      if (event !== undefined) {
        workflow.admit?.(store, run.spec, this.#settings)
        sendToFinishedRun(store, workflow, id, event)
      }
      return { dropped, isReopened: event !== undefined }
    })
  }

  async guide(id: string, text: string): Promise<void> {
    const workflow = await this.#catalog.workflowOf(id)
    if (workflow.guide === undefined) throw unsupported(id, workflow, msg`guided`)
    workflow.guide(this.#catalog.read(id, workflow), text)
  }

  /** Cancels one contestant, and returns its id. */
  async withdraw(id: string, name: string): Promise<string> {
    const workflow = await this.#catalog.workflowOf(id)
    if (workflow.withdraw !== undefined) return workflow.withdraw(this.#catalog.read(id, workflow), name)
    throw new TroupeError(msg`Run ${id} has no contestants.`, msg`Leave out "${name}" to cancel the run.`)
  }
}

function unsupported(id: string, { noun }: AnyWorkflow, action: Message): TroupeError {
  return new TroupeError(msg`Run ${id} is ${noun}, which cannot be ${action}.`, msg`Start a new one instead.`)
}
