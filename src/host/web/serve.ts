import { createHash } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { z } from 'zod'
import { reasonOf, TroupeError } from '../../actors/base/errors.ts'
import { parseArguments } from '../../actors/base/validate.ts'
import { mountChannel } from '../compat/channel.ts'
import type { TroupeService } from '../service/service.ts'
import { Activity } from './activity.ts'
import { chartHandlers } from './charts.ts'
import { controlHandlers } from './controls.ts'
import type { Handler } from './handler.ts'
import { runHandlers } from './runs.ts'
import { settingHandlers } from './settings.ts'
import { startHandlers } from './starts.ts'
import { turnHandlers } from './turns.ts'

export const handlers = {
  ...runHandlers,
  ...controlHandlers,
  ...startHandlers,
  ...turnHandlers,
  ...settingHandlers,
  ...chartHandlers,
}

/** `data` is left out if the cursor that the page sent is still current. */
export type Reply<Data> = { cursor: string; data?: Data } | { reason: string; remedy: string }

const callSchema = z.strictObject({
  method: z.enum(Object.keys(handlers)),
  input: z.unknown(),
  cursor: z.string().optional(),
})

export function serveWeb(ctx: Context, service: TroupeService): void {
  const activity = new Activity(ctx)
  mountChannel(ctx, async (payload, signal): Promise<Reply<unknown>> => {
    try {
      const { method, input, cursor: known } = parseArguments(callSchema, payload, 'it')
      const { answer } = handlers[method as keyof typeof handlers] as Handler<unknown, unknown>
      const data =
        (await answer(input, { ctx, service, activity, signal, troupe: await service.open() })) ?? null
      const cursor = createHash('sha1').update(JSON.stringify(data)).digest('base64url')
      return cursor === known ? { cursor } : { cursor, data }
    } catch (error) {
      return { reason: reasonOf(error), remedy: error instanceof TroupeError ? error.remedy : '' }
    }
  })
}
