import type { Message } from '@deepseek-ai/dsh-llm'
import type { Exchange } from '../../machines/turn/cut.ts'
import { isDialogue, textOf, toolResultOf } from '../compat/messages.ts'
import { callStepOf, parsedJson } from './calls.ts'
import { answerIn, goalIn } from './users-words.ts'

export interface SurfaceNode {
  seq: number
  tokens: number
  message: Message | null
}

/** A separate text block in each of Troupe's checkpoints, which distinguishes them from dsh's. */
export const checkpointMark = '[Checkpoint by Troupe]\n'

export function exchangesOf(nodes: SurfaceNode[]): Exchange[] {
  const groups: [SurfaceNode, ...SurfaceNode[]][] = []
  for (const node of nodes) {
    const open = groups.at(-1)
    if (open !== undefined && (node.message === null || toolResultOf(node.message))) open.push(node)
    else groups.push([node])
  }
  return groups.map(([first, ...rest]) => ({
    ...contentOf(
      first.message,
      rest.flatMap(({ message }) => message ?? []),
    ),
    tokens: rest.reduce((sum, { tokens }) => sum + tokens, first.tokens),
    span: [first.seq, (rest.at(-1) ?? first).seq],
  }))
}

function contentOf(message: Message | null, results: Message[]): Pick<Exchange, 'from' | 'steps'> {
  if (message === null || !isDialogue(message)) return { from: 'host', steps: [] }
  const { id: key, role, source, content } = message
  const text = textOf(content)
  const said = (kind: 'user' | 'reply' | 'note'): Exchange['steps'] =>
    text === '' ? [] : [{ key, step: { kind, id: 0, text } }]

  if (role === 'assistant') {
    const answers = new Map(
      results.flatMap((result) => toolResultOf(result) ?? []).map((result) => [result.toolCallId, result]),
    )
    const calls = content
      .filter((block) => block.type === 'tool-call')
      .map(({ id, name, arguments: args }, index) => ({
        key: `${key} ${index}`,
        step: callStepOf(
          name,
          parsedJson(args),
          answers.get(id) ?? { content: [], isError: true },
          index === 0 ? text : '',
        ),
      }))
    const fromPerson = calls.flatMap((call) => {
      const step = answerIn(call.step)
      return step === undefined ? [] : [{ key: `${call.key} answer`, step }]
    })
    return { from: 'agent', steps: calls.length > 0 ? [...calls, ...fromPerson] : said('reply') }
  }
  if (source.kind === 'user') return { from: 'user', steps: said('user') }
  const goal = goalIn(message)
  if (goal !== undefined) {
    // Every round of a goal repeats its objective. The rounds share a key, so the objective is archived once.
    const step = { kind: 'user', id: 0, text: goal.objective } as const
    return { from: 'user', steps: [{ key: `${goal.goalId} ${goal.objective}`, step }] }
  }
  if (content.some((block) => block.type === 'text' && block.text === checkpointMark))
    return { from: 'checkpoint', steps: said('user') }
  return { from: 'host', steps: isResent(source) ? [] : said('note') }
}

/**
 * dsh resends these messages after a compaction, so a kept copy would only repeat or contradict the new one.
 */
function isResent(source: Message['source']): boolean {
  const isOfForm = 'form' in source && (source.form === 'snapshot' || source.form === 'catalog')
  return isOfForm || ('baseline' in source && source.baseline === true)
}
