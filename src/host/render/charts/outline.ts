// The charts as plain data, read from the machines that run.
import type { AnyStateMachine, AnyStateNode } from 'xstate'
import { contestantChart } from '../../../machines/arena/contestant.ts'
import { matchChart } from '../../../machines/arena/match.ts'
import { attemptChart } from '../../../machines/research/attempt.ts'
import { researchChart } from '../../../machines/research/run.ts'
import { turnChart } from '../../../machines/turn/chart.ts'

export const charts = new Map<string, AnyStateMachine>(
  [turnChart, researchChart, attemptChart, matchChart, contestantChart].map((chart) => [chart.id, chart]),
)

export interface Arrow {
  from: AnyStateNode
  to: AnyStateNode
  /** The innermost state around both ends. */
  holder: AnyStateNode | undefined
  label: string
}

/** The chart's config, with a name for each function that has one and none of its data. Stately's editor imports it. */
export function definitionOf(chart: AnyStateMachine): object {
  const named = (key: string, value: unknown): unknown => {
    if (['context', 'input', 'output'].includes(key)) return undefined
    if (typeof value !== 'function') return value
    return key === 'params' ? undefined : nameOf(value)
  }
  return JSON.parse(JSON.stringify(chart.config, named)) as object
}

export function statesIn(node: AnyStateNode): AnyStateNode[] {
  return Object.values(node.states)
}

/** One for each pair of states that a transition joins. */
export function arrowsOf(node: AnyStateNode): Arrow[] {
  const transitions = [...[...node.transitions.values()].flat(), ...(node.always ?? [])]
  const targets = Map.groupBy(transitions, ({ target }) => target?.[0])
  const own = [...targets].flatMap(([to, group]) => {
    const labels = group.map(
      ({ eventType, guard }) =>
        eventLabel(String(eventType)) || (guard === undefined ? '' : `[${nameOf(guard)}]`),
    )
    return to === undefined
      ? []
      : [
          {
            from: node,
            to,
            holder: holderOf(node, to),
            label: [...new Set(labels)].filter(Boolean).join(', '),
          },
        ]
  })
  return [...own, ...statesIn(node).flatMap(arrowsOf)]
}

/** XState's own events carry the id of their source, which a picture shows by itself. */
export function eventLabel(type: string): string {
  return /^xstate\.(done|error|init|stop)/.exec(type)?.[1] ?? type
}

function holderOf(from: AnyStateNode, to: AnyStateNode): AnyStateNode | undefined {
  let holder = from.parent
  while (holder !== undefined && !to.id.startsWith(`${holder.id}.`)) holder = holder.parent
  return holder
}

function nameOf(step: unknown): string {
  if (typeof step === 'string') return step
  const { type, name, guards, params } = step as {
    type?: string
    name?: string
    guards?: unknown[]
    params?: unknown
  }
  return (
    guards?.map(nameOf).join(` ${name} `) ??
    `${type ?? name}${typeof params === 'string' ? ` ${params}` : ''}`
  )
}
