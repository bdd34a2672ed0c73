import { english, verbatim, type Message } from '../../machines/base/message.ts'

/** An error that a person can act on: what is wrong, and what to do about it. */
export class TroupeError extends Error {
  readonly reason: Message
  readonly remedy: Message

  constructor(reason: Message, remedy: Message) {
    super(`${english(reason)}\n${english(remedy)}`)
    this.name = 'TroupeError'
    this.reason = reason
    this.remedy = remedy
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The cause without the remedy, for use in a message that has a remedy of its own. */
export function reasonOf(error: unknown): Message {
  return error instanceof TroupeError ? error.reason : verbatim(messageOf(error))
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.some((code) => code === error.code)
}
