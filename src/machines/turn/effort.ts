// Which thinking effort a request gets. dsh offers each request the effort of the one before, so the
// session's own level has to be remembered apart from what Troupe sent.
import { z } from 'zod'

const effortStateSchema = z.object({
  model: z.string(),
  resting: z.string(),
  offered: z.string(),
  sent: z.string(),
  /** The person changed the effort during the session, so Troupe leaves it alone. */
  isUsers: z.boolean(),
})
export type EffortState = z.infer<typeof effortStateSchema>

export interface Offer {
  model: string
  effort: string
  /** The model's efforts, weakest first. */
  supported: string[]
}

export function nextEffortState(
  before: EffortState | null,
  { model, effort, supported }: Offer,
  raiseTo: string | undefined,
): EffortState {
  const isSameModel = before?.model === model
  const isUnchanged = isSameModel && (effort === before.offered || effort === before.sent)
  const resting = isUnchanged ? before.resting : effort
  const isUsers = isUnchanged ? before.isUsers : isSameModel
  const isHigher = raiseTo !== undefined && supported.indexOf(raiseTo) > supported.indexOf(resting)
  return {
    model,
    resting,
    isUsers,
    offered: effort,
    sent: isHigher && !isUsers && supported.includes(resting) ? raiseTo : resting,
  }
}
