import type { Message } from '@deepseek-ai/dsh-llm'
import type { CallStep, Step } from '../../machines/session/step.ts'
import type { Exchange } from '../../machines/turn/cut.ts'
import { attachmentsIn, isDialogue, textOf, toolResultOf } from '../compat/messages.ts'
import { callStepOf, parsedJson } from './calls.ts'
import { baselineFilesIn, instructionOf, instructionsIn } from './instructions.ts'
import { answerIn, goalIn } from './users-words.ts'

export interface SurfaceNode {
  seq: number
  tokens: number
  message: Message | null
  /** The nodes that this one took the place of, if it is a summary. */
  replaced?: () => SurfaceNode[]
}

/** A separate text block in each of Troupe's checkpoints, which distinguishes them from dsh's. */
export const checkpointMark = '[Checkpoint by Troupe]\n'

export function exchangesOf(nodes: SurfaceNode[]): Exchange[] {
  const baselineFiles = new Set(nodes.flatMap(({ message }) => (message ? baselineFilesIn(message) : [])))
  const groups: [SurfaceNode, ...SurfaceNode[]][] = []
  for (const node of nodes) {
    const open = groups.at(-1)
    if (open !== undefined && (node.message === null || toolResultOf(node.message))) open.push(node)
    else groups.push([node])
  }
  return groups.map(([first, ...rest]) => {
    const results = rest.flatMap(({ message }) => message ?? [])
    const content = contentOf(first.message, results, baselineFiles)
    const replaced = content.from === 'host' ? (first.replaced?.() ?? []) : []
    return {
      ...content,
      ...(replaced.length > 0 && { summarized: exchangesOf(replaced) }),
      tokens: rest.reduce((sum, { tokens }) => sum + tokens, first.tokens),
      span: [first.seq, (rest.at(-1) ?? first).seq],
    }
  })
}

function contentOf(
  message: Message | null,
  results: Message[],
  baselineFiles: ReadonlySet<string>,
): Pick<Exchange, 'from' | 'steps'> {
  if (message === null || !isDialogue(message)) return { from: 'host', steps: [] }
  const { id: key, role, source, content } = message
  const text = textOf(content)
  const only = (step: Step): Exchange['steps'] => (text === '' ? [] : [{ key, step }])

  if (role === 'assistant') {
    const calls = callsIn(message, results)
    return { from: 'agent', steps: calls.length > 0 ? calls : only({ kind: 'reply', id: 0, text }) }
  }
  if (source.kind === 'user') {
    const attachments = attachmentsIn(content)
    return {
      from: 'user',
      steps: only({ kind: 'user', id: 0, text, ...(attachments.length > 0 && { attachments }) }),
    }
  }
  const goal = goalIn(message)
  if (goal !== undefined) {
    // Every round of a goal repeats its objective. The rounds share a key, so the objective is archived once.
    const step = { kind: 'user', id: 0, text: goal.objective } as const
    return { from: 'user', steps: [{ key: `${goal.goalId} ${goal.objective}`, step }] }
  }
  if (content.some((block) => block.type === 'text' && block.text === checkpointMark))
    return { from: 'checkpoint', steps: only({ kind: 'user', id: 0, text }) }
  const instructions = instructionsIn(message, baselineFiles)?.map((step, index) => ({
    key: `${key} ${index}`,
    step,
  }))
  return {
    from: 'host',
    steps: instructions ?? (isResent(source) ? [] : only({ kind: 'note', id: 0, text })),
  }
}

/** A reply's calls, and then the answers and instructions that they brought. */
function callsIn({ id: key, content }: Message, results: Message[]): Exchange['steps'] {
  const answers = new Map(
    results.flatMap((result) => toolResultOf(result) ?? []).map((result) => [result.toolCallId, result]),
  )
  const calls = content
    .filter((block) => block.type === 'tool-call')
    .map(({ id, name, arguments: args }, index) => {
      const result = answers.get(id) ?? { content: [], isError: true }
      const step = callStepOf(name, parsedJson(args), result, index === 0 ? textOf(content) : '')
      return { key: `${key} ${index}`, step, brought: instructionOf(step) ?? answerIn(step) }
    })
  return [
    ...calls.map(({ key, step, brought }) => ({
      key,
      step: brought?.kind === 'instruction' ? bare(step) : step,
    })),
    ...calls.flatMap(({ key, brought }) => (brought ? [{ key: `${key} answer`, step: brought }] : [])),
  ]
}

/** Without the text that its instruction holds, so that no part of an outdated one is kept as evidence. */
function bare(step: CallStep): CallStep {
  return step.call.tool === 'other' ? { ...step, call: { ...step.call, raw: '' }, output: '' } : step
}

/**
 * dsh resends these messages after a compaction, so a kept copy would only repeat or contradict the new one.
 */
function isResent(source: Message['source']): boolean {
  return 'form' in source && (source.form === 'snapshot' || source.form === 'catalog')
}
