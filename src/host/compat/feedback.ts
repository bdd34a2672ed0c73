// Thumbs-up and thumbs-down ratings exist only in the web app. Older hosts emit `domain/changed` with all of
// the session's ratings. Newer ones emit a session event, and the ratings must then be fetched.
import type { Context } from '@deepseek-ai/cordis'
import * as z from 'zod'
import type { Rating } from '../../actors/turn/ledger.ts'
import { safely } from '../turn/safely.ts'
import { serviceFor } from './services.ts'

const ratingsSchema = z
  .object({ items: z.array(z.object({ messageId: z.string(), rating: z.string() })) })
  .transform(({ items }) =>
    items.map(({ messageId, rating }) => ({ messageId, isUp: rating === 'positive' })),
  )
const changeSchema = z.object({
  domain: z.literal('message_feedback'),
  key: z.string(),
  value: ratingsSchema.optional(),
})
const listSchema = z.object({ ok: z.literal(true), value: ratingsSchema })

export function onRatings(ctx: Context, listener: (sessionId: string, ratings: Rating[]) => void): void {
  const events = ctx as { on(name: string, listener: (change: unknown) => void): unknown }
  events.on('domain/changed', (change) => {
    const { key, value = [] } = changeSchema.safeParse(change).data ?? {}
    if (key !== undefined && serviceFor(ctx, 'thumbs')) listener(key, value)
  })
  ctx.on('session/event', ({ id }, { type }) => {
    if (!type.startsWith('feedback/message-')) return
    void safely(async () => {
      const listed = listSchema.safeParse(await serviceFor(ctx, 'thumbs')?.list({ sessionId: id })).data
      if (listed !== undefined) listener(id, listed.value)
    })
  })
}
