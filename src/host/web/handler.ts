import type { Context } from '@deepseek-ai/cordis'
import type * as z from 'zod'
import { parseArguments } from '../../actors/base/validate.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { RunHandle } from '../../actors/runtime/supervisor.ts'
import type { RootTurns } from '../turn/root-turns.ts'

export interface HandlerContext {
  ctx: Context
  troupe: Troupe
  signal: AbortSignal
  roots: Pick<RootTurns, 'review'>
  /** Shows a run among dsh's background jobs. */
  attachJob: (run: RunHandle) => void
}

export interface Handler<Input, Output> {
  answer: (input: Input, context: HandlerContext) => Promise<Output>
}

/** The one way to make a handler, so none can skip its check. */
export function handler<Schema extends z.ZodType, Output>(
  schema: Schema,
  work: (input: z.output<Schema>, context: HandlerContext) => Promise<Output> | Output,
): Handler<z.input<Schema>, Output> {
  return { answer: async (input, context) => work(parseArguments(schema, input, 'it'), context) }
}
