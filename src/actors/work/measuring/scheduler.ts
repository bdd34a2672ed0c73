import { EventEmitter, once } from 'node:events'

export interface SchedulerRules {
  /** How many actors may measure at once. */
  slots: () => number
  isNoisy: () => boolean
}

interface Waiter {
  purpose: 'edit' | 'measure'
}

/** The lowest number from 1 that is not taken. */
export function firstFree(taken: Iterable<number | undefined>): number {
  const numbers = new Set(taken)
  let free = 1
  while (numbers.has(free)) free += 1
  return free
}

/**
 * Limits how many of a run's actors measure at once. With a noisy evaluator it also keeps agents from editing
 * during a measurement, because their commands would show in the numbers. An actor holds at most one permit,
 * to edit or to measure, until it asks for the other or releases it.
 */
export class MeasurementScheduler {
  readonly #rules: SchedulerRules
  /** Each measuring actor's slot, from 1. */
  readonly #measuring = new Map<string, number>()
  readonly #editing = new Set<string>()
  readonly #queue: Waiter[] = []
  readonly #changes = new EventEmitter().setMaxListeners(0)

  constructor(rules: SchedulerRules) {
    this.#rules = rules
  }

  async acquireForEditing(actor: string, signal: AbortSignal): Promise<void> {
    if (!this.#editing.has(actor)) await this.#acquire(actor, 'edit', signal, () => this.#editing.add(actor))
  }

  acquireForMeasuring(actor: string, signal: AbortSignal): Promise<void> {
    return this.#acquire(actor, 'measure', signal, () =>
      this.#measuring.set(actor, firstFree(this.#measuring.values())),
    )
  }

  slotOf(actor: string): number {
    return this.#measuring.get(actor) ?? 1
  }

  /** Noise can first show in the middle of a confirmation. The next measurement must then wait for the agents. */
  async untilQuiet(signal: AbortSignal): Promise<void> {
    while (this.#editing.size > 0 && this.#rules.isNoisy()) await once(this.#changes, 'change', { signal })
  }

  release(actor: string): void {
    this.#measuring.delete(actor)
    this.#editing.delete(actor)
    this.#changes.emit('change')
  }

  async #acquire(
    actor: string,
    purpose: Waiter['purpose'],
    signal: AbortSignal,
    grant: () => void,
  ): Promise<void> {
    const waiter = { purpose }
    this.#queue.push(waiter)
    this.release(actor)
    try {
      while (!this.#admits(waiter)) await once(this.#changes, 'change', { signal })
      signal.throwIfAborted()
      grant()
    } finally {
      this.#queue.splice(this.#queue.indexOf(waiter), 1)
      this.#changes.emit('change')
    }
  }

  #admits(waiter: Waiter): boolean {
    const isNoisy = this.#rules.isNoisy()
    // Under noise, every waiting measurement goes before any new edit, so that the agents start together again.
    const toMeasure = this.#queue.filter(({ purpose }) => purpose === 'measure')
    if (waiter.purpose === 'edit') return !isNoisy || this.#measuring.size + toMeasure.length === 0
    return (
      toMeasure[0] === waiter &&
      this.#measuring.size < this.#rules.slots() &&
      !(isNoisy && this.#editing.size > 0)
    )
  }
}
