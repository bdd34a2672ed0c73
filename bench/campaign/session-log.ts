import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import type { Caller, Conversation } from '../../src/actors/base/ports.ts'
import { present } from '../../src/machines/base/present.ts'
import { tokensOf, type Step } from '../../src/machines/session/step.ts'
import { tokensIn, type Exchange } from '../../src/machines/turn/cut.ts'
import { reachPoint } from './points.ts'

interface Stored {
  exchanges: Exchange[]
  /** How many messages the two sides have added. */
  messages: number
}

/** A root session that outlives its host, as dsh's do. */
export class SessionLog {
  readonly #path: string
  readonly #stored: Stored

  constructor(path: string) {
    this.#path = path
    this.#stored = existsSync(path)
      ? (JSON.parse(readFileSync(path, 'utf8')) as Stored)
      : { exchanges: [], messages: 0 }
  }

  get messages(): number {
    return this.#stored.messages
  }

  get exchanges(): Exchange[] {
    return this.#stored.exchanges
  }

  add(from: Exchange['from'], step: Step): void {
    this.exchanges.push(this.#exchangeOf(from, `message-${++this.#stored.messages}`, step))
    this.#save()
  }

  conversation(caller: Caller, warn: Conversation['warn']): Conversation {
    const estimate: Conversation['estimate'] = () => ({ tokens: tokensIn(this.exchanges), window: null })
    const replace = (old: Exchange[], text: string): Promise<void> => {
      const step: Step = { kind: 'user', id: 0, text }
      const checkpoint = this.#exchangeOf('checkpoint', `checkpoint-${this.messages}`, step)
      this.exchanges.splice(this.exchanges.indexOf(present(old[0])), old.length, checkpoint)
      this.#save()
      reachPoint('replaced the context')
      return Promise.resolve()
    }
    return {
      caller: () => caller,
      estimate,
      read: () => ({ load: estimate(), exchanges: [...this.exchanges] }),
      replace,
      summarize: replace,
      tell: () => {},
      warn,
    }
  }

  #exchangeOf(from: Exchange['from'], key: string, step: Step): Exchange {
    const tokens = tokensOf(step.kind === 'call' ? step.output : step.text) + 10
    return { from, tokens, span: [this.messages, this.messages], steps: [{ key, step }] }
  }

  #save(): void {
    writeFileSync(this.#path, JSON.stringify(this.#stored))
  }
}
