// Runs the person's `notify.command` when a run ends or needs them.
import { rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { msg } from '../../machines/base/message.ts'
import { isFinal, isResting } from '../../machines/lifecycle/ending.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { oneLine } from '../base/text.ts'
import type { Settings } from '../config/settings.ts'
import type { RunHandle } from '../runtime/supervisor.ts'
import { tryLock } from '../store/file-lock.ts'
import type { RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import type { Catalog } from './catalog.ts'

export interface NotifierOptions {
  store: Store
  folder: DataFolder
  catalog: Catalog
  settings: Settings['notify']
}

/** A notice is due from when a run is taken until the command has run, so a kill can repeat one but never lose it. */
export class Notifier {
  readonly #options: NotifierOptions
  readonly #sending = new Set<Promise<void>>()

  constructor(options: NotifierOptions) {
    this.#options = options
  }

  watch({ id, settled }: RunHandle): void {
    const { store, settings } = this.#options
    if (settings.command === undefined) return
    this.#track(async () => {
      store.dueNotices.add(id)
      await settled
      await this.#send(id)
    })
  }

  /** For the runs whose host died before it could tell. */
  sendOverdue(): void {
    if (this.#options.settings.command === undefined) return
    this.#track(async () => {
      for (const id of this.#options.store.dueNotices.ids()) await this.#send(id)
    })
  }

  async settled(): Promise<void> {
    await Promise.all(this.#sending)
  }

  /** If the database fails it, the notice stays due. */
  #track(work: () => Promise<void>): void {
    const sending = work()
      .catch(() => undefined)
      .finally(() => this.#sending.delete(sending))
    this.#sending.add(sending)
  }

  async #send(id: string): Promise<void> {
    const { store, folder } = this.#options
    const lockPath = join(folder.locks, `notice-${id}`)
    const lock = tryLock(lockPath)
    if (lock === undefined) return
    try {
      const [serial, row] = [store.dueNotices.serialOf(id), store.runs.get(id)]
      if (serial === undefined || row === undefined || !isResting(row.status)) return
      if (isWorthTelling(row) && !store.runs.trials().some((trial) => trial.id === id)) await this.#run(id)
      store.dueNotices.clear(id, serial)
    } finally {
      lock.release()
      rmSync(lockPath, { force: true })
    }
  }

  async #run(id: string): Promise<void> {
    const { store, folder, catalog, settings } = this.#options
    const [file = '', ...args] = settings.command ?? []
    const { execa } = await import('execa')
    const { failed, shortMessage, stderr } = await execa(file, args, {
      input: `${JSON.stringify(await catalog.report(id), null, 2)}\n`,
      // dsh's home, since a relative name must never find a repository's file.
      cwd: dirname(dirname(folder.database)),
      stdout: 'ignore',
      timeout: settings.timeoutMs,
      killDescendants: true,
      reject: false,
    })
    // Its arguments may hold a secret, and execa's message ends with them.
    const cause = oneLine(`${shortMessage?.split(': ')[0]}. ${stderr}`, 300)
    if (failed) store.events.add(id, msg`notify.command failed: ${cause}`)
  }
}

/** A pause by a person is no news, and one by the host ends by itself. */
function isWorthTelling({ status, ending }: RunRow): boolean {
  return isFinal(status) || status === 'failedClosed' || (ending?.by !== 'person' && ending?.by !== 'host')
}
