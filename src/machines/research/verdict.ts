// What a research run as a whole has shown.
import * as z from 'zod'
import { joined, msg, type Message } from '../base/message.ts'
import { explainFinding, verificationSchema } from '../measuring/verification.ts'

export const researchVerdictSchema = z.object({
  /** `unverified` if the run kept something, and ended before its final verification. */
  verdict: z.enum(['improved', 'noGainShown', 'unverified']),
  /** Null if the baseline was never measured. */
  bestCommit: z.string().nullable(),
  verification: verificationSchema.nullable(),
  /** The kept attempts to which a result that did not hold was traced. */
  failedAttempts: z.array(z.number()),
  /** An earlier kept attempt that beat both sides on the hold-out. The choice flatters its value. */
  holdoutPick: z.object({ attempt: z.number(), value: z.number() }).nullable().default(null),
})
export type ResearchVerdict = z.infer<typeof researchVerdictSchema>

/** Null if the best held, or was not verified. */
export function whyItDidNotHold({
  verification,
  failedAttempts,
}: Pick<ResearchVerdict, 'verification' | 'failedAttempts'>): Message | null {
  if (verification === null || verification.finding === 'better') return null
  const numbers = failedAttempts.join(', ')
  return joined([
    msg`What it kept did not hold.`,
    explainFinding(verification, 'best'),
    failedAttempts.length === 1 && msg`What failed is the change of attempt ${numbers}.`,
    failedAttempts.length > 1 && msg`What failed is the change of attempts ${numbers}.`,
  ])
}
