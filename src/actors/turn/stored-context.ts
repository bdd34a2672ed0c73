import * as z from 'zod'
import { turnContextSchema, turnVersion, type TurnContext } from '../../machines/turn/context.ts'
import type { TaskRow } from '../store/tasks.ts'

const snapshotSchema = z.object({ context: turnContextSchema })

/** Undefined if the task has no saved context, or one that this version cannot read. */
export function storedContext({ snapshot, chartVersion }: TaskRow): TurnContext | undefined {
  if (snapshot === null || chartVersion > turnVersion) return undefined
  try {
    return snapshotSchema.parse(JSON.parse(snapshot)).context
  } catch {
    return undefined
  }
}
