import type { AnyStateMachine, AnyStateNode } from 'xstate'
import { arrowsOf, statesIn, type Arrow } from './outline.ts'

const idOf = (node: AnyStateNode): string => node.path.join('_')

export function mermaidOf({ root }: AnyStateMachine): string {
  return ['stateDiagram-v2', ...bodyOf(root, arrowsOf(root))].join('\n')
}

/** Mermaid puts a state where it is first named, so each arrow stands in the block that holds both its ends. */
function bodyOf(node: AnyStateNode, arrows: Arrow[]): string[] {
  const states = statesIn(node).map((state) => {
    const declared = `state "${state.key}" as ${idOf(state)}`
    return statesIn(state).length === 0 ? [declared] : [`${declared} {`, ...bodyOf(state, arrows), '}']
  })
  const initial = node.type === 'compound' ? node.initial.target.map((state) => `[*] --> ${idOf(state)}`) : []
  const own = arrows
    .filter(({ holder }) => holder === node)
    .map(({ from, to, label }) => `${idOf(from)} --> ${idOf(to)}${label && `: ${label}`}`)
  const finals = statesIn(node).flatMap((state) => (state.type === 'final' ? [`${idOf(state)} --> [*]`] : []))
  const parted =
    node.type === 'parallel'
      ? states.flatMap((lines, index) => (index === 0 ? lines : ['--', ...lines]))
      : states.flat()
  return [...parted, ...initial, ...own, ...finals].map((line) => `  ${line}`)
}
