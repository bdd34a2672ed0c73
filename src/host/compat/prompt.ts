// dsh describes tools in a child's prompt whether or not the child may use them. A host that assembles its prompt
// in another way never calls this listener, and its prompt stays whole.
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolSchema } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-system-prompt'
import * as z from 'zod'

const parametersSchema = z.looseObject({ properties: z.record(z.string(), z.unknown()) })
const escalationAdvice = / When a command is denied and a wider mode would let it succeed.*/s

/** With `hidesFolder`, agents in different folders get the same system prompt, so the task must name the folder. */
export function trimPrompt(agent: Agent, toolNames: string[], hidesFolder: boolean): void {
  // A section is named for a tool, or for a family such as `jobs`.
  const isUseful = (section: string): boolean => {
    const subject = /^tool:(.+?)s?$/.exec(section)?.[1]
    return subject === undefined || toolNames.some((name) => name.startsWith(subject))
  }
  agent.ctx.on('system-prompt/assemble', async (_assembly, _context, next) => {
    const assembly = await next()
    return {
      ...assembly,
      sections: assembly.sections.filter(({ name }) => isUseful(name)),
      tools: assembly.tools.map(withoutEscalation),
      variables: { ...assembly.variables, ...(hidesFolder && { cwd: 'named at the end of your task' }) },
    }
  })
}

/** Nobody is there to approve a wider sandbox. */
function withoutEscalation(tool: ToolSchema): ToolSchema {
  const parameters = parametersSchema.safeParse(tool.parameters).data
  if (parameters?.properties.sandbox_permissions === undefined) return tool
  const { sandbox_permissions: _mode, justification: _reason, ...properties } = parameters.properties
  return {
    ...tool,
    description: tool.description.replace(escalationAdvice, ''),
    parameters: { ...parameters, properties },
  }
}
