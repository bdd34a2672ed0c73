import type { Context } from '@deepseek-ai/cordis'
import * as z from 'zod'
import { reasonOf, TroupeError } from '../../actors/base/errors.ts'
import { InvalidInput, type Problem } from '../../actors/base/problems.ts'
import { inEnglish, noMessage, type Message } from '../../machines/base/message.ts'
import { mountChannel } from '../compat/channel.ts'
import type { TroupeService } from '../service/service.ts'
import type { RootTurns } from '../turn/root-turns.ts'
import type { Answer } from './dispatch.ts'

export interface Refusal {
  reason: Message
  remedy: Message
  /** If the input was at fault, what is wrong with each field. */
  problems?: Problem[]
}

export type Reply<Data> = Answer<Data> | Refusal

const wantsCodes = z.object({ codes: z.literal(true) })

/** The handlers are loaded by the page's first call. A call that does not ask for codes gets messages in English. */
export function serveWeb(ctx: Context, service: TroupeService, roots: RootTurns): void {
  async function reply(payload: unknown, signal: AbortSignal): Promise<Reply<unknown>> {
    try {
      const [{ dispatch }, troupe] = await Promise.all([import('./dispatch.ts'), service.open()])
      return await dispatch(payload, {
        ctx,
        troupe,
        signal,
        roots,
        attachJob: (run) => void service.attachJob(troupe, run),
      })
    } catch (error) {
      return {
        reason: reasonOf(error),
        remedy: error instanceof TroupeError ? error.remedy : noMessage,
        ...(error instanceof InvalidInput && { problems: error.problems }),
      }
    }
  }
  mountChannel(ctx, async (payload, signal) => {
    const coded = await reply(payload, signal)
    return wantsCodes.safeParse(payload).success ? coded : inEnglish(coded)
  })
}
