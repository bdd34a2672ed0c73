import { msg, type Message } from '../../machines/base/message.ts'
import type { WaitState } from '../../machines/lifecycle/waiting.ts'
import { hasCode, messageOf, TroupeError } from './errors.ts'

/** A fault of the world that passes. A run waits for that, and anything else reports it like any error. */
export class Outage extends TroupeError {
  readonly state: WaitState

  constructor(state: WaitState, reason: Message, remedy: Message) {
    super(reason, remedy)
    this.state = state
  }
}

export function diskFull(reason: Message): Outage {
  return new Outage('waitingForDisk', reason, msg`Free some disk space.`)
}

export function outageIn(error: unknown): Outage | undefined {
  if (error instanceof Outage) return error
  return hasCode(error, 'ENOSPC', 'EDQUOT', 'SQLITE_FULL')
    ? diskFull(msg`The disk is full (${messageOf(error)}).`)
    : undefined
}
