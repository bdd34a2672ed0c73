// The ways in which a model spoils a reply.
import { argumentsOf, type Completion, type ToolCall } from './scripted-model-stream.ts'

type Spoil = (reply: Completion) => Completion

/** What is spoiled when the reply has no call, or no prose, of its own. */
const spareCall: ToolCall = { tool: 'glob', args: { pattern: '*' } }
const spareText = 'I will look at the files first.'

const firstHalf = (text: string): string => text.slice(0, Math.ceil(text.length / 2))
const halfText: Spoil = ({ text }) => ({ text: firstHalf(text || spareText) })

function withCall(change: (call: ToolCall) => Partial<ToolCall>): Spoil {
  return ({ calls: [call = spareCall] = [] }) => ({ calls: [{ ...call, ...change(call) }] })
}

/** The first argument, which scripts take to be a required one. */
function withArgument(value: unknown): Spoil {
  return withCall(({ args }) => ({
    args: Object.fromEntries(
      Object.entries(args).map(([key, old], index) => [key, index === 0 ? value : old]),
    ),
  }))
}

const halfCall = withCall((call) => ({ args: firstHalf(argumentsOf(call)) }))

/** After one of these, dsh asks the model again. */
export const recoverable = {
  missingArgument: withArgument(undefined),
  wrongType: withArgument({ value: [42] }),
  notJson: withCall((call) => ({ args: argumentsOf(call).replaceAll('"', "'") })),
  unknownTool: withCall(({ tool }) => ({ tool: `${tool}_v2` })),
  parallelCalls: ({ calls = [] }) => ({ text: spareText, calls: [...calls, spareCall, ...calls, spareCall] }),
  empty: () => ({ reasoning: '' }),
  droppedInText: (reply) => ({ ...halfText(reply), isDropped: true }),
  droppedInArguments: (reply) => ({ ...halfCall(reply), isDropped: true }),
} satisfies Record<string, Spoil>

/** One of these ends the agent's turn. */
export const ending = {
  onlyReasoning: () => ({}),
  cutOffInText: (reply) => ({ ...halfText(reply), isCutOff: true }),
  cutOffInArguments: (reply) => ({ ...halfCall(reply), isCutOff: true }),
} satisfies Record<string, Spoil>

export type Misbehaviour = keyof typeof recoverable | keyof typeof ending

export const misbehaviours: Record<Misbehaviour, Spoil> = { ...recoverable, ...ending }
