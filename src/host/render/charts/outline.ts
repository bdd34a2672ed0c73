// The charts as plain data, read from the machines that run.
import type { AnyStateMachine, AnyStateNode } from 'xstate'
import { kinds, loadWorkflow } from '../../../actors/workflows/table.ts'
import { turnChart } from '../../../machines/turn/chart.ts'

/** Every chart, by its id. */
export async function loadCharts(): Promise<Map<string, AnyStateMachine>> {
  const workflows = await Promise.all(kinds.map(loadWorkflow))
  const charts = [turnChart, ...workflows.flatMap(({ chart, childCharts }) => [chart, ...childCharts])]
  return new Map(charts.map((chart) => [chart.id, chart]))
}

export interface Arrow {
  from: AnyStateNode
  to: AnyStateNode
  /** The innermost state around both ends. */
  holder: AnyStateNode | undefined
  /** Each event that takes it, with its guard in brackets. */
  label: string
}

/** The chart's config, with a name for each function that has one and none of its data. Stately's editor imports it. */
export function definitionOf(chart: AnyStateMachine): object {
  const named = (key: string, value: unknown): unknown => {
    if (['context', 'input', 'output'].includes(key)) return undefined
    if (key === 'guard') return nameOf(value)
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
  const labelled = [...node.transitions.values(), node.always ?? []].flatMap((alternatives) =>
    alternatives.map(({ target, eventType, guard }, index) => {
      const condition = guard === undefined ? index > 0 && '[else]' : `[${nameOf(guard)}]`
      return {
        to: target?.[0],
        label: [triggerOf(node, String(eventType)), condition].filter(Boolean).join(' '),
      }
    }),
  )
  const own = [...Map.groupBy(labelled, ({ to }) => to)].flatMap(([to, group]) => {
    const label = [...new Set(group.map((one) => one.label))].filter(Boolean).join(', ')
    return to === undefined ? [] : [{ from: node, to, holder: holderOf(node, to), label }]
  })
  return [...own, ...statesIn(node).flatMap(arrowsOf)]
}

/** XState's own events carry the id of their source, which a picture shows by itself. */
export function eventLabel(type: string): string {
  return /^xstate\.(done|error|init|stop)/.exec(type)?.[1] ?? type
}

/** Where a state has states inside or several actors, "done" alone would not say what is done. */
function triggerOf(node: AnyStateNode, type: string): string {
  const source = node.invoke.find(({ id }) => type === `xstate.done.actor.${id}`)?.src
  const isAmbiguous = node.type !== 'atomic' || node.invoke.length > 1
  return typeof source === 'string' && isAmbiguous ? `${source} done` : eventLabel(type)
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
    // The bundler may rename `and` to `and2`.
    guards?.map(nameOf).join(` ${name?.replace(/\d+$/, '')} `) ??
    `${type ?? name}${typeof params === 'string' ? ` ${params}` : ''}`
  )
}
