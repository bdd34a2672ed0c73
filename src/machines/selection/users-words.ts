import type { Step } from '../session/step.ts'

/** The user's messages, verbatim, or '' if there are none. */
export function usersWords(old: readonly Step[]): string {
  const messages = old.flatMap((step) => {
    if (step.kind !== 'user') return []
    const hint = step.attachments ? ` (\`recall\` "${step.id}" shows what they attached)` : ''
    return [`[${step.id}] user${hint}\n${step.text}`]
  })
  return messages.length > 0 ? ["## The user's messages", ...messages].join('\n') : ''
}
