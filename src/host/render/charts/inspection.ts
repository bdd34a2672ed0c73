import type { StatelyInspectionEvent } from '@statelyai/inspect'
import type { AnyStateMachine } from 'xstate'
import type { Owner, StoredTransition, Transitions } from '../../../actors/store/transitions.ts'
import { definitionOf } from './outline.ts'

const mostTransitions = 300
/** The version of @statelyai/inspect's protocol that these events follow. */
const protocolVersion = '0.7.2'

/**
 * What the Stately inspector is sent. It is built from the stored transitions and the charts alone, so
 * no prompt, code, path or key can be in it. Each batch announces the actors that it mentions, and the
 * first batch also announces every live actor.
 */
export function inspectionAfter(
  charts: Map<string, AnyStateMachine>,
  transitions: Transitions,
  owner: Owner,
  after: number,
): { cursor: number; events: StatelyInspectionEvent[] } {
  const recent = transitions.between(owner, { after }, mostTransitions)
  if (recent.length === 0) return { cursor: after, events: [] }
  const latest = transitions.latest(owner)
  const moved = new Set(recent.map(({ actor }) => actor))
  const [root] = latest
  const id = 'runId' in owner ? owner.runId : owner.taskId
  const sessionOf = (actor = ''): string => `${id}/${actor}`

  const stamp = ({ actor, at, seq }: StoredTransition) => ({
    _version: protocolVersion,
    sessionId: sessionOf(actor),
    rootId: sessionOf(root?.actor),
    createdAt: String(at),
    id: String(seq),
  })
  const snapshotOf = ({ value, chart }: StoredTransition) => ({
    status: isDone(charts.get(chart), value) ? ('done' as const) : ('active' as const),
    output: undefined,
    error: undefined,
    value,
    context: {},
  })
  const isIntroduced = (one: StoredTransition): boolean =>
    one === root || moved.has(one.actor) || (after === 0 && typeof one.value !== 'string')

  const introductions = latest.filter(isIntroduced).map((one): StatelyInspectionEvent => {
    const chart = charts.get(one.chart)
    const parentId = one === root ? undefined : sessionOf(root?.actor)
    const definition = chart && JSON.stringify(definitionOf(chart))
    return {
      ...stamp(one),
      type: '@xstate.actor',
      name: one.actor,
      parentId,
      definition,
      snapshot: snapshotOf(one),
    }
  })
  const steps = recent.flatMap((one): StatelyInspectionEvent[] => [
    { ...stamp(one), type: '@xstate.event', event: { type: one.event }, sourceId: undefined },
    { ...stamp(one), type: '@xstate.snapshot', event: { type: one.event }, snapshot: snapshotOf(one) },
  ])
  return { cursor: recent.at(-1)?.seq ?? after, events: [...introductions, ...steps] }
}

function isDone(chart: AnyStateMachine | undefined, value: StoredTransition['value']): boolean {
  return typeof value === 'string' && chart?.states[value]?.type === 'final'
}
