import { existsSync } from 'node:fs'
import { readdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { joined, msg, type Message } from '../../machines/base/message.ts'
import { isFinal } from '../../machines/lifecycle/ending.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { reasonOf, TroupeError } from '../base/errors.ts'
import { lstatIfThere, removeTree } from '../base/files.ts'
import type { RetentionSettings } from '../config/retention.ts'
import { readRunSpec } from '../runtime/run-spec.ts'
import type { RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import { deleteRunRefs } from '../workspace/objects.ts'
import { storageOf } from '../workspace/repository.ts'
import type { Catalog } from './catalog.ts'

export interface RetentionOptions {
  store: Store
  folder: DataFolder
  catalog: Catalog
  settings: RetentionSettings
}

const dayMs = 86_400_000
/** Keeps the first pass out of dsh's boot. */
const firstLookMs = 10_000
const lookEveryMs = 3_600_000

/** Prunes the logs and refs of old runs. Their records stay, and so does any result that waits to be applied. */
export class Retention {
  readonly #options: RetentionOptions
  #timer: NodeJS.Timeout | undefined
  #isStopped = false

  constructor(options: RetentionOptions) {
    this.#options = options
  }

  /** Prunes once a day, between all the hosts that share the data. */
  start(onError: (error: unknown) => void, delayMs = firstLookMs): void {
    if (this.#isStopped) return
    const look = (): void =>
      void this.#pruneIfDue()
        .catch((error: unknown) => this.#isStopped || onError(error))
        .finally(() => this.start(onError, lookEveryMs))
    this.#timer = setTimeout(look, delayMs).unref()
  }

  stop(): void {
    this.#isStopped = true
    clearTimeout(this.#timer)
  }

  /** One run's trouble does not keep the others from being pruned. It is thrown at the end. */
  async prune(): Promise<void> {
    const { store, folder, settings } = this.#options
    const troubles: Message[] = []
    let newerBytes = 0
    for (const id of store.runs.unpruned()) {
      await nextTurn()
      if (this.#isStopped) return
      try {
        const row = store.runs.get(id)
        if (row === undefined) continue
        if (!(await this.#isPrunable(row))) continue
        newerBytes += await bytesIn(join(folder.logs, id))
        const days = newerBytes > settings.maxLogBytes ? 1 : settings.days
        if (row.pruned !== null || Date.now() - row.updatedAt > days * dayMs) await this.#pruneRun(row)
      } catch (error) {
        troubles.push(msg`Run ${id} could not be pruned. ${reasonOf(error)}`)
      }
    }
    await this.#clearScratch()
    if (troubles.length > 0)
      throw new TroupeError(
        joined(troubles.slice(0, 3), '\n'),
        msg`Troupe tries again tomorrow. Or discard the run.`,
      )
  }

  async #pruneIfDue(): Promise<void> {
    const stamp = join(dirname(this.#options.folder.database), 'last-pruned')
    if (Date.now() - ((await lstatIfThere(stamp))?.mtimeMs ?? 0) < dayMs) return
    try {
      await this.prune()
    } finally {
      if (!this.#isStopped) await writeFile(stamp, new Date().toISOString())
    }
  }

  /** It has ended, and its result is applied or there is none. */
  async #isPrunable({ id, status }: RunRow): Promise<boolean> {
    if (!isFinal(status)) return false
    const { applied, unappliedResult } = await this.#options.catalog.application(id)
    return applied !== 'interrupted' && unappliedResult === null
  }

  async #pruneRun({ id, spec, updatedAt }: RunRow): Promise<void> {
    const { store, folder } = this.#options
    // Marked first, so that nobody extends it meanwhile, and so that the next pass finishes what a crash cut off.
    const isMarked = store.db.transaction(() => {
      // An apply, an undo and an extension each change this time.
      if (store.runs.get(id)?.updatedAt !== updatedAt) return false
      store.runs.setPruned(id, 'partly')
      return true
    })
    if (!isMarked) return
    await removeTree(join(folder.logs, id))
    const { repository } = readRunSpec(spec).workspace
    // The repository may be on a disk that is only unmounted, so its refs are left for a later pass.
    if (!existsSync(repository.commonDir)) return
    await deleteRunRefs(storageOf(repository), id)
    store.db.transaction(() => {
      store.runs.setPruned(id, 'wholly')
      store.events.add(id, msg`Its logs and refs were pruned.`)
    })
  }

  /** Removes the scratch folders that crashes have left. */
  async #clearScratch(): Promise<void> {
    const { scratch } = this.#options.folder
    for (const name of await readdir(scratch)) {
      const stats = await lstatIfThere(join(scratch, name))
      if (stats !== undefined && Date.now() - stats.mtimeMs > dayMs) await removeTree(join(scratch, name))
    }
  }
}

async function bytesIn(folder: string): Promise<number> {
  const names = existsSync(folder) ? await readdir(folder) : []
  const files = await Promise.all(names.map((name) => lstatIfThere(join(folder, name))))
  return files.reduce((sum, stats) => sum + (stats?.size ?? 0), 0)
}
