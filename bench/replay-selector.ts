// The product's selector, trail and archive lines included, in the form that the replay scorer calls.
import { compose, rank } from '../src/machines/selection/select.ts'
import { stepSchema, type Step } from '../src/machines/session/step.ts'

interface RecordedStep {
  text: string
  tool: string
  args: Record<string, unknown>
  output: string
}

interface Cut {
  task: string
  old: RecordedStep[]
  tail: RecordedStep[]
  budgetTokens: number
}

export default function select({ task, old, tail, budgetTokens }: Cut): string {
  const steps = [...old, ...tail].map(stepOf)
  return compose(rank({ task, old: steps.slice(0, old.length), tail: steps.slice(old.length) }), budgetTokens)
    .text
}

function stepOf({ text, tool, args, output }: RecordedStep, at: number): Step {
  const step = { kind: 'call', id: at + 1, text, output } as const
  const known = stepSchema.safeParse({ ...step, call: { name: tool, ...args, tool } })
  return known.data ?? { ...step, call: { tool: 'other', name: tool, raw: JSON.stringify(args) } }
}
