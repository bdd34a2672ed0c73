import type { Context } from '@deepseek-ai/cordis'
import { reasonOf, TroupeError } from '../../actors/base/errors.ts'
import { mountChannel } from '../compat/channel.ts'
import type { TroupeService } from '../service/service.ts'
import { Activity } from './activity.ts'
import type { Answer } from './dispatch.ts'

export type Reply<Data> = Answer<Data> | { reason: string; remedy: string }

/** The handlers are loaded by the page's first call. */
export function serveWeb(ctx: Context, service: TroupeService): void {
  const activity = new Activity(ctx)
  mountChannel(ctx, async (payload, signal): Promise<Reply<unknown>> => {
    try {
      const [{ dispatch }, troupe] = await Promise.all([import('./dispatch.ts'), service.open()])
      return await dispatch(payload, {
        ctx,
        troupe,
        activity,
        signal,
        attachJob: (run) => void service.attachJob(troupe, run),
      })
    } catch (error) {
      return { reason: reasonOf(error), remedy: error instanceof TroupeError ? error.remedy : '' }
    }
  })
}
