import type { ELK, ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js'
import type { AnyStateMachine, AnyStateNode } from 'xstate'
import { arrowsOf, statesIn, type Arrow } from './outline.ts'

interface Point {
  x: number
  y: number
}

export interface Diagram {
  width: number
  height: number
  /** Each parent comes before its children. */
  states: (Point & {
    path: string[]
    width: number
    height: number
    type: string
    isInitial: boolean
    description?: string
  })[]
  arrows: { points: Point[]; label: Point & { text: string } }[]
}

/** No arrow joins two regions, so they are packed into rows. */
const packed = {
  'elk.algorithm': 'rectpacking',
  'elk.hierarchyHandling': 'SEPARATE_CHILDREN',
  'elk.rectpacking.widthApproximation.targetWidth': '900',
}
const layered = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
  'elk.spacing.nodeNode': '18',
  'elk.spacing.edgeNode': '10',
  'elk.spacing.edgeEdge': '8',
  'elk.layered.spacing.nodeNodeBetweenLayers': '10',
  'elk.layered.spacing.edgeNodeBetweenLayers': '8',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
}
const diagrams = new Map<AnyStateMachine, Promise<Diagram>>()

export function diagramOf(chart: AnyStateMachine): Promise<Diagram> {
  const diagram = diagrams.get(chart) ?? layOut(chart)
  diagrams.set(chart, diagram)
  return diagram
}

async function layOut(chart: AnyStateMachine): Promise<Diagram> {
  // It is large, and only this view needs it.
  const { default: Elk } = (await import('elkjs/lib/elk.bundled.js')) as unknown as { default: new () => ELK }
  const root = nodeOf(chart.root, arrowsOf(chart.root))
  const absolute = { 'elk.json.shapeCoords': 'ROOT', 'elk.json.edgeCoords': 'ROOT' }
  const graph = await new Elk().layout<ElkNode>({
    ...root,
    layoutOptions: { ...root.layoutOptions, ...absolute },
  })

  const placed = ({ children = [] }: ElkNode): Diagram['states'] =>
    children.flatMap((child) => {
      const { id, x = 0, y = 0, width = 0, height = 0 } = child
      const state = chart.getStateNodeById(id) as AnyStateNode
      const isInitial = state.parent?.type === 'compound' && state.parent.initial.target.includes(state)
      return [
        {
          path: state.path,
          x,
          y,
          width,
          height,
          type: state.type,
          isInitial,
          description: state.description,
        },
        ...placed(child),
      ]
    })
  const arrows = edgesIn(graph).map(({ sections = [], labels: [{ x = 0, y = 0, text = '' } = {}] = [] }) => ({
    points: sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
      startPoint,
      ...bendPoints,
      endPoint,
    ]),
    label: { x, y, text },
  }))
  return { width: graph.width ?? 0, height: graph.height ?? 0, states: placed(graph), arrows }
}

function edgesIn({ edges = [], children = [] }: ElkNode): ElkExtendedEdge[] {
  return [...edges, ...children.flatMap(edgesIn)]
}

function nodeOf(state: AnyStateNode, arrows: Arrow[]): ElkNode {
  const children = statesIn(state).map((child) => nodeOf(child, arrows))
  if (children.length === 0) return { id: state.id, width: state.key.length * 7 + 32, height: 28 }
  const edges = arrows
    .filter(({ holder }) => holder === state)
    .map(({ from, to, label }) => ({
      id: `${from.id} ${to.id}`,
      sources: [from.id],
      targets: [to.id],
      labels: label === '' ? [] : [{ text: label, width: label.length * 5.2, height: 13 }],
    }))
  const layoutOptions = {
    ...(state.type === 'parallel' ? packed : layered),
    'elk.padding': '[top=30,left=12,bottom=12,right=12]',
  }
  return { id: state.id, children, edges, layoutOptions }
}
