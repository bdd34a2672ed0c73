// How the CLI has a dsh start a run. It goes through the data folder alone, which no sandboxed agent can write.
import { randomUUID } from 'node:crypto'
import { existsSync, globSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { noMessage } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { reasonOf, TroupeError } from '../base/errors.ts'
import { capsSchema, gateSchema, registrationSchema } from '../config/evaluator.ts'
import { isLocked, tryLock, waitForLock, type FileLock } from '../store/file-lock.ts'
import type { Store } from '../store/store.ts'
import { kinds } from '../workflows/table.ts'

const requestSchema = z.object({
  /** Null to try an evaluator. */
  kind: z.enum(kinds).nullable(),
  request: z.record(z.string(), z.unknown()),
  cwd: z.string(),
  environment: z.record(z.string(), z.string()),
  typed: z.object({
    evaluator: registrationSchema.optional(),
    gates: z.array(gateSchema).optional(),
    caps: capsSchema.optional(),
  }),
  /** Only a dsh that the CLI starts for it may take it. */
  isReserved: z.boolean(),
})
export type StartRequest = z.infer<typeof requestSchema>

export type RequestState = 'waiting' | 'planning' | 'started'

const lockTimeoutMs = 1000

/** Each side holds a lock while it lives, so a request outlives neither its CLI nor the dsh that took it. */
export class StartQueue {
  readonly #store: Store
  readonly #locks: string

  constructor(store: Store, { locks }: DataFolder) {
    this.#store = store
    this.#locks = locks
  }

  /** Returns the function that takes the request back, if it has not become a run. */
  submit(id: string, request: StartRequest): () => void {
    const lock = present(tryLock(this.#path('asking', id)))
    this.#store.startRequests.add(id, request)
    return () => {
      lock.release()
      this.#remove(id)
    }
  }

  /** Throws the dsh's refusal. */
  stateOf(id: string): RequestState {
    const row = this.#store.startRequests.get(id)
    if (row?.refusal) throw new TroupeError(row.refusal.reason, row.refusal.remedy)
    if (row === undefined) return 'started'
    return isLocked(this.#path('planning', id)) ? 'planning' : 'waiting'
  }

  /** Whether a dsh is running that takes any request. */
  isServed(): boolean {
    return this.#servers().some(isLocked)
  }

  /** Says so to every CLI, until the lock is released. */
  async announce(): Promise<FileLock> {
    for (const path of this.#servers()) if (!isLocked(path)) rmSync(path, { force: true })
    const path = this.#path('serving', randomUUID())
    const lock = present(await waitForLock(path, lockTimeoutMs))
    // Another dsh that booted at the same moment may have taken the file for a stale one.
    if (existsSync(path)) return lock
    lock.release()
    return this.announce()
  }

  /** Has `start` answer each waiting request. With `onlyRun`, only that one. */
  async answer(
    onlyRun: string | undefined,
    start: (id: string, request: StartRequest) => Promise<void>,
  ): Promise<void> {
    const ids = this.#store.startRequests.ids().filter((id) => onlyRun === undefined || id === onlyRun)
    await Promise.all(ids.map((id) => this.#answerOne(id, id === onlyRun, start)))
  }

  async #answerOne(
    id: string,
    isOwn: boolean,
    start: (id: string, request: StartRequest) => Promise<void>,
  ): Promise<void> {
    const { startRequests } = this.#store
    if (!isLocked(this.#path('asking', id))) return this.#remove(id)
    if (!isOwn && requestSchema.safeParse(startRequests.get(id)?.body).data?.isReserved) return
    const lock = tryLock(this.#path('planning', id))
    if (lock === undefined) return
    try {
      const row = startRequests.get(id)
      if (row?.refusal === null) await start(id, requestSchema.parse(row.body))
    } catch (error) {
      const remedy = error instanceof TroupeError ? error.remedy : noMessage
      startRequests.refuse(id, { reason: reasonOf(error), remedy })
    } finally {
      lock.release()
    }
  }

  #remove(id: string): void {
    this.#store.startRequests.delete(id)
    for (const name of ['asking', 'planning']) rmSync(this.#path(name, id), { force: true })
  }

  #servers(): string[] {
    return globSync('serving-*', { cwd: this.#locks }).map((name) => join(this.#locks, name))
  }

  #path(name: string, id: string): string {
    return join(this.#locks, `${name}-${id}`)
  }
}
