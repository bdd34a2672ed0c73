import * as z from 'zod'
import { messageOf, TroupeError } from '../base/errors.ts'

/** Reads JSON that a run stored. `what` completes "The record of …". */
export function parseRecord<Value>(schema: z.ZodType<Value>, json: string, what: string): Value {
  try {
    return schema.parse(JSON.parse(json))
  } catch (error) {
    throw new TroupeError(
      `The record of ${what} is unreadable: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
      'Restore the database from a backup, or cancel the run.',
    )
  }
}
