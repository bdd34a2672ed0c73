import { createHash } from 'node:crypto'
import * as z from 'zod'
import { parseArguments } from '../../actors/base/validate.ts'
import { kinds } from '../../actors/workflows/table.ts'
import { present } from '../../machines/base/present.ts'
import { loadHostWorkflow, type WorkflowHandlers } from '../workflows/table.ts'
import { chartHandlers } from './charts.ts'
import { controlHandlers } from './controls.ts'
import { evaluatorHandlers } from './evaluators.ts'
import type { Handler, HandlerContext } from './handler.ts'
import { logHandlers } from './logs.ts'
import { runHandlers } from './runs.ts'
import { settingHandlers } from './settings.ts'
import { setupHandlers } from './setup.ts'
import { startHandlers } from './starts.ts'
import { turnHandlers } from './turns.ts'

const sharedHandlers = {
  ...runHandlers,
  ...logHandlers,
  ...controlHandlers,
  ...startHandlers,
  ...evaluatorHandlers,
  ...setupHandlers,
  ...turnHandlers,
  ...settingHandlers,
  ...chartHandlers,
}
export type Handlers = typeof sharedHandlers & WorkflowHandlers

const workflows = await Promise.all(kinds.map(loadHostWorkflow))
const handlers = new Map<string, Handler<never, unknown>>(
  [sharedHandlers, ...workflows.map((workflow) => workflow.handlers)].flatMap((table) =>
    Object.entries(table),
  ),
)

const callSchema = z.strictObject({
  method: z.enum([...handlers.keys()]),
  input: z.unknown(),
  cursor: z.string().optional(),
  codes: z.boolean().optional(),
})

/** `data` is left out if the cursor that the page sent is still current. */
export interface Answer<Data> {
  cursor: string
  data?: Data
}

export async function dispatch(payload: unknown, context: HandlerContext): Promise<Answer<unknown>> {
  const { method, input, cursor: known } = parseArguments(callSchema, payload, 'it')
  // The handler checks its own input.
  const data = (await present(handlers.get(method)).answer(input as never, context)) ?? null
  const cursor = createHash('sha1').update(JSON.stringify(data)).digest('base64url')
  return cursor === known ? { cursor } : { cursor, data }
}
