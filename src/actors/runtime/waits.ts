import { setTimeout as sleep } from 'node:timers/promises'
import { duration } from '../../machines/base/amounts.ts'
import { msg, verbatim, type Message } from '../../machines/base/message.ts'
import type { Command } from '../../machines/lifecycle/commands.ts'
import { retryDelayMs, type Wait } from '../../machines/lifecycle/waiting.ts'
import type { Outage } from '../base/outage.ts'
import type { Stopwatch } from '../base/stopwatch.ts'
import type { Store } from '../store/store.ts'

export interface WaitsOptions {
  runId: string
  store: Store
  /** Stands still while anything waits. */
  time: Stopwatch
  limitMs: number
}

/** One actor's failed tries, for as long as it keeps this object. */
export interface Backoff {
  actor: string
  tries: number
  waitedMs: number
}

export function newBackoff(actor: string): Backoff {
  return { actor, tries: 0, waitedMs: 0 }
}

/** What a run is waiting for. It works with the database down, and records what happened once it is back. */
export class Waits {
  readonly #options: WaitsOptions
  readonly #open = new Map<string, Wait>()
  readonly #unlogged: Message[] = []

  constructor(options: WaitsOptions) {
    this.#options = options
  }

  get all(): Wait[] {
    return [...this.#open.values()]
  }

  /** Sleeps until the next try. Past the limit, it returns the pause that the run must take instead. */
  async delay(
    backoff: Backoff,
    outage: Outage,
    signal: AbortSignal,
    retryAfterMs?: number,
  ): Promise<Command | undefined> {
    const { actor, waitedMs } = backoff
    const { state, reason, remedy } = outage
    const leftMs = this.#options.limitMs - waitedMs
    if (leftMs <= 0)
      return {
        type: 'PAUSE',
        by: 'troupe',
        reason: msg`It waited for ${duration(waitedMs)}. ${reason}`,
        remedy: msg`${remedy} Then resume the run.`,
      }

    const since = this.#open.get(actor)?.since
    if (since === undefined) this.#unlogged.push(msg`${subjectOf(actor)} is waiting. ${reason}`)
    this.#open.set(actor, { actor, state, reason, since: since ?? new Date().toISOString() })
    this.#publish()
    const delayMs = Math.min(leftMs, retryDelayMs(++backoff.tries, retryAfterMs))
    backoff.waitedMs += delayMs
    await sleep(delayMs, undefined, { signal })
    return undefined
  }

  end(actor: string): void {
    const wait = this.#open.get(actor)
    if (wait === undefined) return
    this.#open.delete(actor)
    this.#unlogged.push(msg`${subjectOf(actor)} waited for ${duration(Date.now() - Date.parse(wait.since))}.`)
    this.#publish()
  }

  #publish(): void {
    const { runId, store, time } = this.#options
    time.setRunning(this.#open.size === 0)
    try {
      store.db.transaction(() => {
        store.runs.setWaits(runId, this.all)
        for (const line of this.#unlogged) store.events.add(runId, line)
      })
      this.#unlogged.length = 0
    } catch {
      // The database may be what the run is waiting for.
    }
  }
}

function subjectOf(actor: string): Message {
  return actor === 'run' ? msg`The run` : verbatim(actor)
}
