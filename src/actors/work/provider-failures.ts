import { msg, type Message } from '../../machines/base/message.ts'
import { causeOf, isWorthRetrying, type ProviderFailure } from '../../machines/lifecycle/waiting.ts'
import { Outage } from '../base/outage.ts'
import type { Route } from '../base/ports.ts'
import type { Stopwatch } from '../base/stopwatch.ts'
import { clip, plain } from '../base/text.ts'
import type { RunScope } from '../runtime/run-scope.ts'
import { newBackoff, type Backoff } from '../runtime/waits.ts'

export function failureText({ code, message }: ProviderFailure): string {
  return clip(plain(`${code}: ${message}`), 1000)
}

/** Keeps a provider's faults from costing one agent its work, its time or its attempt. */
export class ProviderFailures {
  readonly #run: RunScope
  readonly #route: Route
  readonly #agentTime: Stopwatch
  #backoff: Backoff

  constructor(run: RunScope, actor: string, route: Route, agentTime: Stopwatch) {
    this.#run = run
    this.#route = route
    this.#agentTime = agentTime
    this.#backoff = newBackoff(actor)
  }

  /** Waits through an outage. Never rejects. */
  async mayRetry(failure: ProviderFailure, signal: AbortSignal): Promise<boolean> {
    if (!isWorthRetrying(failure, this.#backoff.tries)) return false
    this.#agentTime.setRunning(false)
    const outage = new Outage(
      'waitingForProvider',
      this.#said(msg`is not answering`, failure),
      msg`Check the provider's status.`,
    )
    const pause = await this.#run.waits
      .delay(this.#backoff, outage, signal, failure.retryAfterMs)
      .catch(() => undefined)
    if (pause !== undefined) this.#run.send(pause)
    return !signal.aborted
  }

  /** The provider has answered, or the agent has ended. */
  endWait(): void {
    const { actor } = this.#backoff
    this.#backoff = newBackoff(actor)
    this.#agentTime.setRunning(true)
    this.#run.waits.end(actor)
  }

  /** Pauses the run, unless the failure that ended a turn was the request's own fault. */
  pauseFor(failure: ProviderFailure): void {
    const cause = causeOf(failure)
    if (cause === 'request') return
    this.#run.send({
      type: 'PAUSE',
      by: 'troupe',
      reason: this.#said(
        cause === 'refusal' ? msg`refused the key or the account` : msg`is not answering`,
        failure,
      ),
      remedy: msg`Check the provider's key, balance and status, then resume the run. A match can also go on without a contestant that you cancel.`,
    })
  }

  #said(what: Message, failure: ProviderFailure): Message {
    return msg`The provider ${this.#route.provider} ${what} for ${this.#route.model}. ${failureText(failure)}`
  }
}
