import type { Agent } from '@deepseek-ai/dsh-agent'
import { pluginMessage } from './messages.ts'

/** False if the agent is being disposed of. Newer hosts throw then, where older ones drop the message. */
export function deliver(agent: Agent, method: 'followup' | 'steer', text: string): boolean {
  try {
    agent[method](pluginMessage(agent.session, text))
    return true
  } catch (error) {
    if (error instanceof Error && (error.name === 'AgentClosedError' || /\bdisposed\b/.test(error.message)))
      return false
    throw error
  }
}
