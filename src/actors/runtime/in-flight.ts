import { settlesWithin } from '../base/wait.ts'

interface RunningEffect {
  actor: string
  signal: AbortSignal
  work: Promise<unknown>
}

/** The effects that are running. XState aborts an effect and moves on; this is how to wait for it. */
export class InFlight {
  readonly #effects = new Set<RunningEffect>()

  async track<Result>(actor: string, signal: AbortSignal, work: Promise<Result>): Promise<Result> {
    const running = { actor, signal, work }
    this.#effects.add(running)
    try {
      return await work
    } finally {
      this.#effects.delete(running)
    }
  }

  /** Whether the aborted effects of one actor, or of all, ended in time. */
  unwind(actor: string | undefined, patienceMs: number): Promise<boolean> {
    const aborted = [...this.#effects].filter(
      (running) => running.signal.aborted && (actor ?? running.actor) === running.actor,
    )
    return settlesWithin(Promise.allSettled(aborted.map(({ work }) => work)), patienceMs)
  }
}
