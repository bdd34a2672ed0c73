import type { Starter } from '../../actors/runs/starts.ts'
import { english } from '../../machines/base/message.ts'
import type { TroupeService } from '../service/service.ts'
import { toolCallKey, type Call } from './define.ts'

/** A model's call, which can ask the session's person at dsh's approval prompt. */
export function starterFor(service: TroupeService, toolName: string, call: Call): Starter {
  return {
    ...service.callerOf(call.agent),
    toolCall: toolCallKey(call.agent.id, call.callId),
    ask: (question) => service.askPerson({ ...call, toolName, reason: english(question) }),
  }
}
