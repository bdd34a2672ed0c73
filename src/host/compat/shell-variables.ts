import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-tools'
import * as z from 'zod'
import { quote } from '../../machines/shell/quote.ts'

const bashCallSchema = z.looseObject({ command: z.string().regex(/\S/) })

/**
 * Sets variables for an agent's shell commands. dsh takes only `DSH_*` names from a plugin, so the agent gets
 * a `bash` tool of its own that exports them first. The session's log keeps the command as the model wrote it.
 */
export function setShellVariables(agent: Agent, variables: Record<string, string>): void {
  const { tools } = agent.ctx
  const bash = tools.get('bash', agent)
  const exports = Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}; `)
  if (bash === undefined || exports.length === 0) return
  // Under bubblewrap each command starts with an empty /tmp. The trap keeps bash from replacing itself with its
  // last command: macOS hides the environment of its own programs, so an orphan is found by this command line.
  const prelude = `${exports.join('')}trap : EXIT; mkdir -p "\${TMPDIR:-.}"; `
  tools.register({
    ...bash,
    execute(args, execution) {
      const call = bashCallSchema.safeParse(args).data
      return bash.execute(call ? { ...call, command: prelude + call.command } : args, execution)
    },
  })
}
