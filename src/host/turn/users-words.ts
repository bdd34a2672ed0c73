// Finds the user's own words in messages, in goals, and in answers to questions and plans.
import type { Message } from '@deepseek-ai/dsh-llm'
import * as z from 'zod'
import type { CallStep, Step } from '../../machines/session/step.ts'
import { textOf } from '../compat/messages.ts'
import { parsedJson } from './calls.ts'

const goalRound = z.object({ kind: z.literal('goal'), goalId: z.string(), round: z.number() })
const asked = z.object({ questions: z.array(z.object({ id: z.string(), question: z.string() })) })
const answered = z.object({
  answers: z.array(
    z.object({ id: z.string(), selected: z.array(z.string()), custom: z.string().optional() }),
  ),
})

/** What the person asks for by this message, if anything. A goal's later rounds only repeat its first. */
export function requestIn(message: Message): string | undefined {
  if (message.source.kind === 'user') return textOf(message.content)
  const goal = goalIn(message)
  return goal?.round === 1 ? goal.objective : undefined
}

export function goalIn({
  source,
  content,
}: Message): { goalId: string; round: number; objective: string } | undefined {
  const goal = goalRound.safeParse(source).data
  if (goal === undefined) return undefined
  const text = textOf(content)
  const objective = parsedJson(/\nObjective: ("[^\n]*")\n/.exec(text)?.[1] ?? text)
  return { ...goal, objective: typeof objective === 'string' ? objective : text }
}

/**
 * Messages typed in the web page have an `rpcId`. A child's first prompt also has the kind `user`, but no
 * `rpcId`.
 */
export function isTypedByPerson({ source }: Message): boolean {
  return source.kind === 'user' && 'rpcId' in source
}

/** The person's answer to a question or to a plan, which comes as a tool's result. */
export function answerIn({ call, output, isError }: CallStep): Step | undefined {
  if (call.tool !== 'other') return undefined
  if (call.name === 'exit_plan_mode') {
    const feedback = isError ? /their feedback: ([^]+)/.exec(output)?.[1] : undefined
    return feedback === undefined ? undefined : { kind: 'user', id: 0, text: `(On the plan) ${feedback}` }
  }
  if (call.name !== 'ask_user_question' || isError) return undefined
  const { questions = [] } = asked.safeParse(parsedJson(call.raw)).data ?? {}
  const lines = answered.safeParse(parsedJson(output)).data?.answers.map(({ id, selected, custom }) => {
    const question = questions.find((one) => one.id === id)?.question ?? id
    return `(Asked: ${question}) ${[...selected, custom ?? []].flat().join('; ')}`
  })
  return { kind: 'user', id: 0, text: lines?.join('\n') ?? output }
}
