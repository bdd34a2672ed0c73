import * as z from 'zod'
import { msg, type Message } from '../../machines/base/message.ts'
import { messageOf, TroupeError } from '../base/errors.ts'

/** Reads JSON that a run stored. `what` completes "The record of …". */
export function parseRecord<Value>(schema: z.ZodType<Value>, json: string, what: Message): Value {
  try {
    return schema.parse(JSON.parse(json))
  } catch (error) {
    throw new TroupeError(
      msg`The record of ${what} is unreadable: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
      msg`Restore the database from a backup, or cancel the run.`,
    )
  }
}
