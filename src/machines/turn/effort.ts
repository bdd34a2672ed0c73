// Chooses a request's thinking effort. dsh defaults each request to the effort of the previous one, so the
// session's own level (`resting`) is stored separately from what Troupe last sent.
import * as z from 'zod'

const effortStateSchema = z.object({
  model: z.string(),
  resting: z.string(),
  offered: z.string(),
  sent: z.string(),
  /** The person changed the effort during the session, so Troupe leaves it alone. */
  isUsers: z.boolean(),
  /** The provider refused a request with a raised effort, so there are no more raises on this model. */
  isRefused: z.boolean().optional(),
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
  const isRefused = isSameModel && before.isRefused === true
  const isHigher =
    !isRefused && raiseTo !== undefined && supported.indexOf(raiseTo) > supported.indexOf(resting)
  return {
    model,
    resting,
    isUsers,
    ...(isRefused && { isRefused }),
    offered: effort,
    sent: isHigher && !isUsers && supported.includes(resting) ? raiseTo : resting,
  }
}
