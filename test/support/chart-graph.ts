import { createHash } from 'node:crypto'
import {
  getInitialMicrosteps,
  getMicrosteps,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyStateNode,
} from 'xstate'
import { getAdjacencyMap, getStateNodes } from 'xstate/graph'

export interface Samples {
  input: unknown
  /** For each invoked effect or spawned child, outputs that send it down every branch. */
  outputs: Record<string, unknown[]>
  /** Events from outside, besides the lifecycle's. */
  events?: (snapshot: AnyMachineSnapshot) => object[]
  /** The part of the context that tells two snapshots apart. By default, all of it. */
  essence?: (context: any) => unknown
}

const commands = [
  { type: 'CANCEL', by: 'person', reason: '' },
  { type: 'PAUSE', by: 'person', reason: '' },
  { type: 'PAUSE', by: 'host', reason: '' },
  { type: 'RESUME' },
]

const activeNodes = (snapshot: AnyMachineSnapshot): AnyStateNode[] => (snapshot as any)._nodes

/** Walks a chart with every command, and every success and failure of whatever it is waiting for. */
export function explore(
  machine: AnyStateMachine,
  { input, outputs, events = () => [], essence = (context) => context }: Samples,
) {
  const endsOf = (actorId: string, source: string) => [
    ...(outputs[source] ?? [undefined]).map((output) => ({
      type: `xstate.done.actor.${actorId}`,
      actorId,
      output,
    })),
    { type: `xstate.error.actor.${actorId}`, actorId, error: new Error('broken') },
  ]
  const eventsFor = (snapshot: AnyMachineSnapshot): any[] =>
    snapshot.status !== 'active'
      ? []
      : [
          ...commands,
          ...events(snapshot),
          ...activeNodes(snapshot).flatMap((node) =>
            node.invoke.flatMap(({ id, src }) => endsOf(id, src as string)),
          ),
          ...snapshot.context.children.flatMap((id: string) => endsOf(id, 'child')),
        ]
  const key = ({ value, context, status }: AnyMachineSnapshot) =>
    JSON.stringify([value, essence(context), status])
  const graph = getAdjacencyMap(machine, { input, events: eventsFor, serializeState: key, limit: 200_000 })
  const vertices = Object.values(graph)
  const snapshots: AnyMachineSnapshot[] = vertices.map(({ state }) => state)

  // States that are left at once never show in a snapshot, so the steps between snapshots count too.
  const steps = [
    ...getInitialMicrosteps(machine, input),
    ...snapshots.flatMap((snapshot) =>
      eventsFor(snapshot).flatMap((event) => getMicrosteps(machine, snapshot, event)),
    ),
  ]
  const reached = new Set(steps.flatMap(([snapshot]) => activeNodes(snapshot).map(({ id }) => id)))

  const canEnd = new Set(snapshots.filter(({ status }) => status === 'done').map(key))
  for (let known = -1; known !== canEnd.size;) {
    known = canEnd.size
    for (const { state, transitions } of vertices) {
      if (Object.values(transitions).some((next: any) => canEnd.has(key(next.state)))) canEnd.add(key(state))
    }
  }

  const named = (list: AnyMachineSnapshot[]) => [...new Set(list.map(({ value }) => JSON.stringify(value)))]
  return {
    snapshots,
    unreached: getStateNodes(machine)
      .map(({ id }) => id)
      .filter((id) => !reached.has(id)),
    deafToCancel: named(
      snapshots.filter((snapshot) => snapshot.status === 'active' && !snapshot.can(commands[0])),
    ),
    unableToEnd: named(snapshots.filter((snapshot) => !canEnd.has(key(snapshot)))),
  }
}

/** A digest of states, transitions, guards, actions and invokes. Descriptions and code do not count. */
export function structureOf(...charts: AnyStateMachine[]) {
  const structure = JSON.stringify(
    charts.map(({ config }) => config),
    (name, value) => (name === 'description' ? undefined : typeof value === 'function' ? 'function' : value),
  )
  return createHash('sha256').update(structure).digest('hex').slice(0, 12)
}
