import { cutOf } from '../../machines/turn/cut.ts'
import { clip } from '../base/text.ts'
import { messagesOf, stepsOf } from './archiving.ts'
import type { TurnScope } from './scope.ts'

const messageChars = 2000
const dialogueChars = 8000

/**
 * The user's newest messages and the reply that the last one answers, or '' if there is only one message.
 * A request such as "yes, do that" means nothing without them.
 */
export function dialogueOf({ conversation, store, task }: TurnScope): string {
  const { head, old, tail } = cutOf(conversation.read().exchanges, 0)
  const opening = stepsOf(head).filter(({ kind }) => kind === 'user')
  const all = [...opening, ...messagesOf(store, task.sessionId, [...old, ...tail])]
  const messages = all
    .slice(0, all.findLastIndex(({ kind }) => kind === 'user') + 1)
    .filter(({ kind }, at, { length }) => kind === 'user' || at === length - 2)
    .map(({ kind, text }) => `${kind === 'user' ? 'User' : 'Agent'}: ${clip(text, messageChars)}`)
  if (messages.length < 2) return ''

  let room = dialogueChars
  const firstLeftOut = messages.findLastIndex(({ length }) => (room -= length) < 0)
  return messages.slice(firstLeftOut + 1).join('\n\n')
}
