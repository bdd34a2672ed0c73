import { setTimeout as sleep } from 'node:timers/promises'
import { forever } from './wait.ts'

const tickMs = 250
/** A shorter gap between two ticks may be no more than a busy event loop. */
export const suspensionMs = 2000

let clock: { awakeMs: number; readAt: number } | undefined

/** A clock that leaves out the time in which this process was stopped, or the machine slept. */
export function awakeNow(): number {
  const now = performance.now()
  if (clock === undefined) setInterval(awakeNow, tickMs).unref()
  const { awakeMs, readAt } = clock ?? { awakeMs: 0, readAt: now }
  clock = { awakeMs: awakeMs + (now - readAt < suspensionMs ? now - readAt : 0), readAt: now }
  return clock.awakeMs
}

/** Counts the time that is charged against a ceiling. */
export class Stopwatch {
  #countedMs: number
  #since: number | undefined = awakeNow()

  constructor(fromMs = 0) {
    this.#countedMs = fromMs
  }

  get ms(): number {
    return this.#countedMs + (this.#since === undefined ? 0 : awakeNow() - this.#since)
  }

  setRunning(isRunning: boolean): void {
    this.#countedMs = this.ms
    this.#since = isRunning ? awakeNow() : undefined
  }

  async until(ms: number, signal: AbortSignal): Promise<void> {
    while (this.ms < ms) {
      const leastMs = this.#since === undefined ? tickMs : 1
      await sleep(Math.min(forever, Math.max(leastMs, ms - this.ms)), undefined, { signal })
    }
  }
}
