import type { Context } from '@deepseek-ai/cordis'
import { z } from 'zod'
import type { Rating } from '../../actors/turn/ledger.ts'

const changeSchema = z.object({
  domain: z.literal('message_feedback'),
  key: z.string(),
  value: z.object({ items: z.array(z.object({ messageId: z.string(), rating: z.string() })) }).optional(),
})

/** Thumbs exist only in the web app, whose storage tells of each change with all of the session's ratings. */
export function onRatings(ctx: Context, listener: (sessionId: string, ratings: Rating[]) => void): void {
  const events = ctx as { on(name: string, listener: (change: unknown) => void): unknown }
  events.on('domain/changed', (change) => {
    const { key, value } = changeSchema.safeParse(change).data ?? {}
    if (key === undefined) return
    listener(
      key,
      (value?.items ?? []).map(({ messageId, rating }) => ({ messageId, isUp: rating === 'positive' })),
    )
  })
}
