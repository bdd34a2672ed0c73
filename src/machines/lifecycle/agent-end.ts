import * as z from 'zod'
import { messageSchema } from '../base/message.ts'

/** How a child agent's work ended. Only a `finished` agent's edit can win. */
export const agentEndSchema = z.object({
  end: z.enum(['finished', 'cutShort', 'providerFailed']),
  /** The agent's closing message, in whatever form it wrote it. */
  message: z.string(),
  /** Why it did not finish; empty if it did. */
  problem: messageSchema,
})
export type AgentEnd = z.infer<typeof agentEndSchema>
