import type { Step } from '../session/step.ts'

/** The user's messages, verbatim, or '' if there are none. */
export function usersWords(old: readonly Step[]): string {
  const messages = old.filter(({ kind }) => kind === 'user').map(({ id, text }) => `[${id}] user\n${text}`)
  return messages.length > 0 ? ["## The user's messages", ...messages].join('\n') : ''
}
