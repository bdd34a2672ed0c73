import type { Context } from '@deepseek-ai/cordis'
import * as z from 'zod'
import { oneLine } from '../../actors/base/text.ts'

const subjectSchema = z.object({
  command: z.string().optional(),
  file_path: z.string().optional(),
  pattern: z.string().optional(),
})

/** The latest tool call of each of Troupe's agents that is at work in this dsh. */
export class Activity {
  readonly #latest = new Map<string, string>()

  constructor(ctx: Context) {
    ctx.on('tools/pre-execute', ({ agent, name, arguments: args }, next) => {
      if (agent?.id.startsWith('troupe-r-')) {
        const { command, file_path, pattern } = subjectSchema.safeParse(args).data ?? {}
        const subject = (file_path ?? command ?? pattern ?? '').replaceAll(`${agent.session.header.cwd}/`, '')
        this.#latest.set(agent.id, oneLine(`${name} ${subject}`, 120))
      }
      return next()
    })
    ctx.on('session/event', ({ id }, { type }) => {
      if (type === 'turn/end') this.#latest.delete(id)
    })
  }

  of(sessionId: string | undefined): string | null {
    return this.#latest.get(sessionId ?? '') ?? null
  }
}
