import type { StateValue } from 'xstate'
import { isResting, type Status } from '../../machines/lifecycle/ending.ts'
import type { Wait } from '../../machines/lifecycle/waiting.ts'
import { innermostState } from '../runtime/describe.ts'
import { readLiveStatus, type LiveStatus } from '../runtime/live-status.ts'
import type { Store } from '../store/store.ts'

/** What one of a live run's actors is doing now. */
export interface LiveStep extends LiveStatus {
  /** An attempt, a contestant, or `run`. */
  actor: string
  value: StateValue
  /** Its innermost state, or what it is waiting for. */
  state: string
  since: number
}

interface RunFacts {
  id: string
  status: Status
  interrupted: boolean
  waits: Wait[]
  logs: string
}

/** The run itself has a step only while none of its attempts or contestants is at work. */
export function liveSteps(store: Store, { id, status, interrupted, waits, logs }: RunFacts): LiveStep[] {
  if (isResting(status) || interrupted) return []
  const [root, ...children] = store.transitions.latest({ runId: id })
  // A child that a kill cut off has no later transition, until the run starts it again.
  const recoveredAt = store.transitions.lastEntered({ runId: id }, 'run', 'recovering')
  const working = children.filter(({ value, seq }) => typeof value !== 'string' && seq > recoveredAt)
  return (working.length > 0 || root === undefined ? working : [root]).map(({ actor, value, at }) => {
    const wait = waits.find((one) => one.actor === actor || one.actor === 'run')
    const step = wait
      ? { state: wait.state, since: Date.parse(wait.since) }
      : { state: innermostState(value), since: at }
    return { actor, value, ...step, ...readLiveStatus(logs, actor) }
  })
}
