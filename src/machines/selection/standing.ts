// Standing instructions are not ranked. Each is kept whole, or else it is named so that the agent can recall it.
import type { Instruction, Step } from '../session/step.ts'
import { instructionLabel } from './pieces.ts'
import { fitting, sizeOf } from './text.ts'

/** The most that they may take of the room that the user's messages leave. */
export const standingShare = 2 / 3

const precedence = { todos: 0, defects: 1, plan: 2, file: 3, skill: 3 }
const keptHeading = '## Standing instructions, in full'
const leftHeading = '## Standing instructions that did not fit: `recall` each before work that it covers'

/** An instruction replaces the earlier one with the same key. */
export function instructionKey({
  subject,
  name = '',
}: {
  subject: Instruction['subject']
  name?: string
}): string {
  return `${subject} ${name}`
}

/** The instructions among `old` that still hold, in the order in which they get room. */
export function standingIn(old: readonly Step[], tail: readonly Step[]): Instruction[] {
  const latest = new Map<string, Instruction>()
  const steps = [...old, ...tail]
  for (const step of steps) if (step.kind === 'instruction') latest.set(instructionKey(step), step)
  // A plan is finished if the latest list came after it and is done, and the user has spoken since.
  const plan = latest.get(instructionKey({ subject: 'plan' }))
  const todos = latest.get(instructionKey({ subject: 'todos' }))
  const spokeAt = steps.findLast(({ kind }) => kind === 'user')?.id ?? 0
  if (plan && todos?.isOver && plan.id < todos.id && todos.id < spokeAt) latest.delete(instructionKey(plan))
  return [...latest.values()]
    .filter((step) => !step.isOver && !tail.includes(step))
    .sort((a, b) => precedence[a.subject] - precedence[b.subject] || b.id - a.id)
}

export function standingSection(
  standing: readonly Instruction[],
  room: number,
): { lines: string[]; whole: Instruction[] } {
  const headingOf = (step: Instruction): string => `[${step.id}] ${instructionLabel(step)}`
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [heading, ...lines] : []
  const linesOf = (whole: Instruction[]): string[] => [
    ...section(
      keptHeading,
      whole.toSorted((a, b) => a.id - b.id).flatMap((step) => [headingOf(step), step.text]),
    ),
    ...section(leftHeading, standing.filter((step) => !whole.includes(step)).map(headingOf)),
  ]
  if (sizeOf(linesOf([...standing])) <= room) return { lines: linesOf([...standing]), whole: [...standing] }

  let left = room - sizeOf([keptHeading, leftHeading, ...standing.map(headingOf)])
  const whole: Instruction[] = []
  for (const step of standing) {
    if (sizeOf([step.text]) > left) continue
    left -= sizeOf([step.text])
    whole.push(step)
  }
  return { lines: fitting(linesOf(whole), room), whole }
}
