import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { dollars } from '../../machines/base/amounts.ts'
import { inEnglish, msg, type Message } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import { costOf, priceOf, type Price, type Usage } from '../../machines/base/prices.ts'
import { messageOf, TroupeError } from '../base/errors.ts'
import { expandHome } from '../base/files.ts'
import type { Models, Ports, Route } from '../base/ports.ts'
import type { Settings } from '../config/settings.ts'
import type { TurnSettings } from '../config/turn.ts'
import type { JudgeAccount } from '../judge/account.ts'
import type { Store } from '../store/store.ts'
import type { Happening, Note } from '../store/task-log.ts'
import type { Role } from '../store/task-spend.ts'
import type { TaskRow } from '../store/tasks.ts'

const noUsage: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 }

/** One task's budgets and records. They are all in the database, so they survive a restart. */
export class Task implements JudgeAccount {
  readonly id: string
  readonly sessionId: string
  readonly workspace: string
  readonly request: string
  readonly settings: TurnSettings
  readonly #store: Store
  readonly #prices: Settings['prices']
  readonly #models: Models

  constructor({ store, settings, ports }: { store: Store; settings: Settings; ports: Ports }, row: TaskRow) {
    this.id = row.id
    this.sessionId = row.sessionId
    this.workspace = row.workspace
    this.request = row.request
    this.settings = settings.turn
    this.#store = store
    this.#prices = settings.prices
    this.#models = ports.models
  }

  row(): TaskRow {
    return present(this.#store.tasks.get(this.id))
  }

  priceOf(route: Route): Price | null {
    return priceOf(route, this.#prices, this.#models.price(route))
  }

  requests(role: Role): number {
    const rows = this.#store.taskSpend.of(this.id).filter((row) => row.role === role)
    return rows.reduce((sum, { requests }) => sum + requests, 0)
  }

  /** Call this before sending the request, so that a request with no response still counts. */
  countRequest(role: Role, route: Route): void {
    this.#spend(role, route, 1, noUsage)
  }

  /** Returns the cost. */
  addUsage(role: Role, route: Route, usage: Usage): number | null {
    return this.#spend(role, route, 0, usage)
  }

  /** Why `maxExtraUsd` forbids another request on this route. */
  whyNotSpend(route: Route): Message | undefined {
    const cap = this.settings.maxExtraUsd
    if (cap === undefined) return undefined
    const price = this.priceOf(route)
    if (price === null)
      return msg`${route.model} has no known price, so maxExtraUsd cannot cover it. Add it under prices.`
    const extra = this.#store.taskSpend.of(this.id).filter(({ role }) => role !== 'executor')
    const spent = extra.reduce((sum, { usd }) => sum + (usd ?? 0), 0)
    const isFree = price.input + price.output === 0
    return spent < cap || isFree ? undefined : msg`This task has used its maxExtraUsd of ${dollars(cap)}.`
  }

  whyJevStopped(): string | null {
    return this.row().jevStopped
  }

  stopJev(reason: string): void {
    this.#store.tasks.stopJev(this.id, reason)
  }

  note(topic: Note['topic'], text: Message): void {
    this.record({ type: 'note', topic, text })
  }

  record(happening: Happening): void {
    const record = { at: new Date().toISOString(), ...happening }
    this.#store.taskLog.addRecord(this.id, record)
    const { recordFile } = this.settings
    if (recordFile === undefined) return
    const path = resolve(expandHome(recordFile))
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
      appendFileSync(
        path,
        `${JSON.stringify({ session: this.sessionId, task: this.id, ...inEnglish(record) })}\n`,
        {
          mode: 0o600,
        },
      )
    } catch (error) {
      throw new TroupeError(
        msg`turn.recordFile cannot be written: ${messageOf(error)}.`,
        msg`Name another file, or remove the key.`,
      )
    }
  }

  #spend(role: Role, route: Route, requests: number, usage: Usage): number | null {
    const price = this.priceOf(route)
    const usd = price && costOf(usage, price)
    this.#store.taskSpend.add(this.id, { role, model: route.model, requests, ...usage, usd })
    return usd
  }
}
