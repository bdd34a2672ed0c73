import { msg } from '../../machines/base/message.ts'
import { isFinal, statusWords } from '../../machines/lifecycle/ending.ts'
import { TroupeError } from '../base/errors.ts'
import { oneLine } from '../base/text.ts'
import type { StoredRun } from './contract.ts'

const guidanceChars = 4000

export function guide({ store, row }: StoredRun, text: string): void {
  if (isFinal(row.status))
    throw new TroupeError(
      msg`Run ${row.id} is ${statusWords[row.status]}.`,
      msg`Extend it first, and then guide it.`,
    )
  if (text.trim() === '' || text.length > guidanceChars)
    throw new TroupeError(
      msg`Guidance takes 1 to ${guidanceChars} characters, and this has ${text.trim().length}.`,
      msg`Say what the agents should try or avoid.`,
    )
  store.db.transaction(() => {
    store.guidance.add(row.id, text.trim())
    store.events.add(row.id, msg`Guidance: ${oneLine(text, 300)}`)
  })
}

export function guidanceLine(text: string): string {
  return `Guidance from the person who runs this: ${text}`
}
