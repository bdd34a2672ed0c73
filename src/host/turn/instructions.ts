// Finds standing instructions in tool calls and in dsh's own messages.
import type { Message } from '@deepseek-ai/dsh-llm'
import * as z from 'zod'
import type { CallStep, Instruction } from '../../machines/session/step.ts'
import { textOf } from '../compat/messages.ts'
import { parsedJson } from './calls.ts'

const todoList = z.object({ todos: z.array(z.object({ content: z.string(), status: z.string() })) })
const planned = z.object({ plan: z.string().min(1) })
const named = z.object({ name: z.string() })
const invocation = named.extend({ kind: z.literal('skill-invocation') })
const fileChanges = z.object({
  kind: z.literal('agent-instructions'),
  baseline: z.boolean().optional(),
  changes: z.array(z.object({ action: z.string(), path: z.string() })),
})

function instruction(
  subject: Instruction['subject'],
  name: string,
  text: string,
  isOver = false,
): Instruction {
  return { kind: 'instruction', id: 0, subject, name, text, isOver }
}

export function instructionOf({ call, output, isError }: CallStep): Instruction | undefined {
  if (call.tool !== 'other' || isError) return undefined
  switch (call.name) {
    case 'todo_write': {
      const todos = todoList.safeParse(parsedJson(call.raw)).data?.todos
      const text = todos?.map(({ content, status }) => `- [${status}] ${content}`).join('\n') ?? ''
      return (
        todos &&
        instruction(
          'todos',
          '',
          text,
          todos.every(({ status }) => status === 'completed'),
        )
      )
    }
    case 'exit_plan_mode': {
      const plan = planned.safeParse(parsedJson(call.raw)).data?.plan
      return plan === undefined ? undefined : instruction('plan', '', plan)
    }
    case 'skill': {
      const name = named.safeParse(parsedJson(call.raw)).data?.name
      return name === undefined ? undefined : instruction('skill', name, output)
    }
    default:
      return undefined
  }
}

/** The files that dsh loads at the start, such as the main AGENTS.md. It sends them again by itself. */
export function baselineFilesIn({ source }: Message): string[] {
  const found = fileChanges.safeParse(source).data
  return found?.baseline ? found.changes.map(({ path }) => path) : []
}

/** Undefined unless the message brings a skill that the person invoked, or news of instruction files. */
export function instructionsIn(
  { source, content }: Message,
  baselineFiles: ReadonlySet<string>,
): Instruction[] | undefined {
  const text = textOf(content)
  const skill = invocation.safeParse(source).data
  if (skill !== undefined) return [instruction('skill', skill.name, text)]

  const changes = fileChanges.safeParse(source).data?.changes
  if (changes === undefined) return undefined
  // One message may hold several files, each under a line that ends in its path.
  const lines = text.split('\n').filter((line) => !/^<\/?system-reminder>$/.test(line))
  const starts = changes.map(({ path }) =>
    lines.findIndex((line) => /instructions (?:from|removed): /i.test(line) && line.endsWith(`: ${path}`)),
  )
  return changes.flatMap(({ action, path }, at) => {
    if (baselineFiles.has(path) || !/[/\\]/.test(path)) return []
    const start = Math.max(0, starts[at] ?? 0)
    const end = starts.includes(-1) ? Infinity : Math.min(...starts.filter((other) => other > start))
    return [instruction('file', path, lines.slice(start, end).join('\n').trim(), action === 'remove')]
  })
}
