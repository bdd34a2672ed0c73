import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ApprovalRequest } from '@deepseek-ai/dsh-user-approval'
import { serviceFor } from '../compat/services.ts'

export interface Question {
  agent: Agent
  toolName: string
  callId: string
  reason: string
  signal: AbortSignal
}

/** False too if there is no one to ask. */
export async function askPerson(ctx: Context, question: Question): Promise<boolean> {
  return (await serviceFor(ctx, 'approval prompt')?.request(question as ApprovalRequest)) === 'allowed-once'
}
