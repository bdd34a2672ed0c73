import * as z from 'zod'
import { messageSchema, msg, verbatim, type Message } from '../base/message.ts'

/** The states in which an actor does nothing until someone acts, or ever again. */
const restingStatuses = ['paused', 'failedClosed', 'completed', 'failed', 'cancelled'] as const
const finalStatuses = ['completed', 'failed', 'cancelled'] as const

export type RestingStatus = (typeof restingStatuses)[number]
export type Status = 'recovering' | 'running' | 'cancelling' | 'quiescing' | RestingStatus

export const statusWords: Record<Status, Message> = {
  recovering: msg`recovering`,
  running: msg`running`,
  cancelling: msg`cancelling`,
  quiescing: msg`quiescing`,
  paused: msg`paused`,
  failedClosed: msg`failedClosed`,
  completed: msg`completed`,
  failed: msg`failed`,
  cancelled: msg`cancelled`,
}

/** Who stopped a run decides who may start it again. `host` covers a shutdown and a crash. */
const requesterSchema = z.enum(['person', 'model', 'host', 'troupe'])
export type Requester = z.infer<typeof requesterSchema>

/** Who can ask for a change to a run. */
export type Asker = Extract<Requester, 'person' | 'model'>

/** What can stop a run that nobody stopped: a tool's argument, or a key of the config. */
const limitSchema = z.enum([
  'target',
  'max_experiments',
  'patience',
  'max_usd',
  'max_tokens',
  'max_minutes',
  'maxRunRequests',
  'maxConfirmMs',
])
export type Limit = z.infer<typeof limitSchema>

/** Where an actor comes to rest once it is quiet, and why. */
export const endingSchema = z.object({
  status: z.enum(restingStatuses),
  by: requesterSchema,
  reason: messageSchema,
  remedy: messageSchema.optional(),
  limit: limitSchema.optional(),
  /** Cancelling a run that failed closed releases it even if the doubt remains. */
  despiteDoubt: z.boolean().optional(),
  /** It failed closed on its way to a person's cancel, which a resume then finishes. */
  wasCancelled: z.boolean().optional(),
})
export type Ending = z.infer<typeof endingSchema>

export function isFinal(status: Status): boolean {
  return finalStatuses.some((final) => final === status)
}

export function isResting(status: Status): status is RestingStatus {
  return restingStatuses.some((resting) => resting === status)
}

export function completed(reason: Message, limit?: Limit): Ending {
  return { status: 'completed', by: 'troupe', reason, limit }
}

export function failed(reason: Message, remedy?: Message): Ending {
  return { status: 'failed', by: 'troupe', reason, remedy }
}

/**
 * Any error that reaches a chart is doubt about Troupe's own state. A bad candidate is a value. If a person had
 * asked for the `earlier` ending, the stop remains theirs.
 */
export function failedClosed(error: unknown, earlier?: Ending | null): Ending {
  const explained = z.object({ reason: messageSchema, remedy: messageSchema }).safeParse(error)
  const { reason, remedy } = explained.data ?? {
    reason: verbatim(error instanceof Error ? error.message : String(error)),
    remedy: msg`Fix the cause and resume the run, or cancel it.`,
  }
  if (earlier?.by !== 'person') return { status: 'failedClosed', by: 'troupe', reason, remedy }
  const wasCancelled = earlier.status === 'cancelled' || earlier.wasCancelled
  return { status: 'failedClosed', by: 'person', reason, remedy, wasCancelled }
}
