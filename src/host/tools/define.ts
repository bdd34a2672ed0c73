import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { parseArguments } from '../../actors/base/validate.ts'

export interface Call {
  agent: Agent
  signal: AbortSignal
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
    async execute(args, { agent, signal }) {
      if (agent === undefined)
        throw new TroupeError(`${name} was called outside a session.`, 'Call it from an agent.')
      return execute(parseArguments(schema, args, name), { agent, signal })
    },
  }
}
