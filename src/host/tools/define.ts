import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { parseArguments } from '../../actors/base/validate.ts'
import { msg } from '../../machines/base/message.ts'

export interface Call {
  agent: Agent
  signal: AbortSignal
  callId: string
}

interface TextTool<Arguments> {
  name: string
  description: string
  schema: z.ZodType<Arguments>
  execute: (args: Arguments, call: Call) => Promise<string>
}

/** One zod schema both tells the model the arguments and checks them: dsh does not check a plain definition's. */
export function textTool<Arguments>({
  name,
  description,
  schema,
  execute,
}: TextTool<Arguments>): ToolDefinition {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
    },
  })
  return {
    name,
    description,
    parameters,
    output: {
      schema: { type: 'string' },
      render: (_args, text) => [{ type: 'text', text: z.string().parse(text) }],
    },
    async execute(args, { agent, signal, callId }) {
      if (agent === undefined)
        throw new TroupeError(msg`${name} was called outside a session.`, msg`Call it from an agent.`)
      return execute(parseArguments(schema, args, name), { agent, signal, callId })
    },
  }
}

/** Ties a run to the card of the call that started it. */
export function toolCallKey(sessionId: string, callId: string): string {
  return `${sessionId}/${callId}`
}
