import { EventEmitter, once } from 'node:events'

export interface FloorRules {
  /** How many attempts may measure at once. */
  places: () => number
  isNoisy: () => boolean
}

/** The lowest number from 1 that is not taken. */
export function firstFree(taken: Iterable<number | undefined>): number {
  const numbers = new Set(taken)
  let free = 1
  while (numbers.has(free)) free += 1
  return free
}

/**
 * Who may use the machine. Attempts take turns to measure. With a noisy evaluator, no proposer works beside
 * a measurement either, since even its background jobs would show in the numbers.
 */
export class Floor {
  readonly #rules: FloorRules
  /** Each measuring actor's place, from 1. */
  readonly #measuring = new Map<string, number>()
  readonly #working = new Set<string>()
  readonly #queue: { kind: 'work' | 'measure' }[] = []
  readonly #changes = new EventEmitter().setMaxListeners(0)

  constructor(rules: FloorRules) {
    this.#rules = rules
  }

  /** An actor is on the floor, for one purpose or the other, until it leaves. */
  async work(actor: string, signal: AbortSignal): Promise<void> {
    if (!this.#working.has(actor)) await this.#enter(actor, 'work', signal, () => this.#working.add(actor))
  }

  measure(actor: string, signal: AbortSignal): Promise<void> {
    return this.#enter(actor, 'measure', signal, () =>
      this.#measuring.set(actor, firstFree(this.#measuring.values())),
    )
  }

  placeOf(actor: string): number {
    return this.#measuring.get(actor) ?? 1
  }

  /** For when noise first shows in the middle of a trial, with proposers still at work. */
  async untilQuiet(signal: AbortSignal): Promise<void> {
    while (this.#working.size > 0 && this.#rules.isNoisy()) await once(this.#changes, 'change', { signal })
  }

  leave(actor: string): void {
    this.#measuring.delete(actor)
    this.#working.delete(actor)
    this.#changes.emit('change')
  }

  async #enter(
    actor: string,
    kind: 'work' | 'measure',
    signal: AbortSignal,
    take: () => void,
  ): Promise<void> {
    const ticket = { kind }
    this.#queue.push(ticket)
    this.leave(actor)
    try {
      while (!this.#admits(ticket)) await once(this.#changes, 'change', { signal })
      signal.throwIfAborted()
      take()
    } finally {
      this.#queue.splice(this.#queue.indexOf(ticket), 1)
      this.#changes.emit('change')
    }
  }

  #admits(ticket: { kind: 'work' | 'measure' }): boolean {
    const isNoisy = this.#rules.isNoisy()
    // Under noise, all who wait to measure go before any new work, so that proposers start together again.
    const rivals = this.#queue.filter(({ kind }) => kind === 'measure')
    if (ticket.kind === 'work') return !isNoisy || this.#measuring.size + rivals.length === 0
    return (
      rivals[0] === ticket &&
      this.#measuring.size < this.#rules.places() &&
      !(isNoisy && this.#working.size > 0)
    )
  }
}
