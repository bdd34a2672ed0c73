// What an attempt's steps return. Each is recorded, and read back through its schema after a restart.
import * as z from 'zod'
import { messageSchema, msg, type Message } from '../base/message.ts'
import { withStoredKeys } from '../base/stored-keys.ts'
import { agentEndSchema } from '../lifecycle/agent-end.ts'

export const attemptResultSchema = z.object({
  outcome: z.enum(['kept', 'rejected', 'failed']),
  metric: z.number().nullable(),
  /** For a kept attempt: how much better it is than the commit that it was measured against. */
  gain: z.number().nullable(),
  otherMetrics: z.record(z.string(), z.number()),
  reason: messageSchema,
})
export type AttemptResult = z.infer<typeof attemptResultSchema>

/** A result as a step gives it. One that is repairable goes back to the proposer. */
export const stepResultSchema = attemptResultSchema.extend({ isRepairable: z.boolean().optional() })
export type StepResult = z.infer<typeof stepResultSchema>

/** A proposer's turn, with the commit that its edit is counted from, and the attempt whose files it began with. */
export const workSchema = agentEndSchema.extend({ parent: z.string(), parentNumber: z.number().optional() })
export type Work = z.infer<typeof workSchema>

const candidateSchema = z.object({
  commit: z.string(),
  tree: z.string(),
  parent: z.string(),
  diffstat: z.string().optional(),
  leftOut: z.array(messageSchema).optional(),
})
export type Candidate = z.infer<typeof candidateSchema>

/** The candidate after a step. A result means that it is not measured as it stands. */
export const candidateCheckSchema = withStoredKeys(
  z.object({ candidate: candidateSchema.nullable(), result: stepResultSchema.nullable() }),
  { result: 'verdict' },
)
export type CandidateCheck = z.infer<typeof candidateCheckSchema>

/** A gate's result, in its released format. */
export const gateFailureSchema = z.codec(
  z.object({ verdict: z.custom<AttemptResult>(), isRepairable: z.boolean() }),
  stepResultSchema,
  {
    decode: ({ verdict, isRepairable }) => ({ ...verdict, isRepairable }),
    encode: ({ isRepairable = false, ...verdict }) => ({ verdict: verdict as AttemptResult, isRepairable }),
  },
)

export function unmeasured(outcome: 'rejected' | 'failed', reason: Message): AttemptResult {
  return { outcome, metric: null, gain: null, otherMetrics: {}, reason }
}

export function repeatOf({ number, outcome, metric }: AttemptResult & { number: number }): AttemptResult {
  const reason =
    number === 0
      ? msg`It repeats the baseline, so it was not measured again.`
      : msg`It repeats attempt ${number}, so it was not measured again.`
  return { ...unmeasured(outcome === 'failed' ? 'failed' : 'rejected', reason), metric }
}
