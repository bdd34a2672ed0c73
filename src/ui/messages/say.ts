import type { Message } from '../../host/web/contract.ts'
import { t } from '../language.ts'
import { chinese } from './chinese/index.ts'
import { pageEnglish } from './page-english.ts'

/** One of the server's messages, in the page's language. */
export function say(message: Message | null | undefined): string {
  if (typeof message !== 'object' || message === null) return message ?? ''
  const { code, values } = message
  // A stored message may have a code that this version no longer uses.
  const template = t(pageEnglish[code] ?? code, chinese[code] ?? code.replace(/\}\.$/, '}。'))
  return template.replaceAll(/\{(\d+)\}/g, (_, index: string) => say(values[Number(index)]))
}

export function sayAll(messages: (Message | null | undefined)[], separator = '\n'): string {
  return messages.map(say).filter(Boolean).join(separator)
}
