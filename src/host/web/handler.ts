import type { Context } from '@deepseek-ai/cordis'
import type { z } from 'zod'
import type { Troupe } from '../../actors/troupe.ts'
import { parseArguments } from '../../actors/validate.ts'
import type { TroupeService } from '../service.ts'
import type { Activity } from './activity.ts'

export interface Desk {
  ctx: Context
  service: TroupeService
  troupe: Troupe
  activity: Activity
  signal: AbortSignal
}

export interface Handler<Input, Output> {
  answer: (input: Input, desk: Desk) => Promise<Output>
}

/** The one way to make a handler, so none can skip its check. */
export function handler<Schema extends z.ZodType, Output>(
  schema: Schema,
  work: (input: z.output<Schema>, desk: Desk) => Promise<Output> | Output,
): Handler<z.input<Schema>, Output> {
  return { answer: async (input, desk) => work(parseArguments(schema, input, 'it'), desk) }
}
