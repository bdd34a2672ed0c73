import { settlesWithin } from '../process/wait.ts'

interface Flight {
  actor: string
  signal: AbortSignal
  work: Promise<unknown>
}

/** The effects that are running. XState aborts an effect and moves on; this is how to wait for it. */
export class InFlight {
  readonly #flights = new Set<Flight>()

  async track<Result>(actor: string, signal: AbortSignal, work: Promise<Result>): Promise<Result> {
    const flight = { actor, signal, work }
    this.#flights.add(flight)
    try {
      return await work
    } finally {
      this.#flights.delete(flight)
    }
  }

  /** Whether the aborted effects of one actor, or of all, ended in time. */
  unwind(actor: string | undefined, patienceMs: number): Promise<boolean> {
    const aborted = [...this.#flights].filter(
      (flight) => flight.signal.aborted && (actor ?? flight.actor) === flight.actor,
    )
    return settlesWithin(Promise.allSettled(aborted.map(({ work }) => work)), patienceMs)
  }
}
