// A session's history, in a form that does not depend on the host or the agent.
import * as z from 'zod'

const toolCallSchema = z.discriminatedUnion('tool', [
  z.object({ tool: z.literal('bash'), command: z.string() }),
  z.object({
    tool: z.literal('read'),
    path: z.string(),
    start: z.number().optional(),
    end: z.number().optional(),
  }),
  z.object({ tool: z.literal('edit'), path: z.string(), old: z.string(), new: z.string() }),
  z.object({ tool: z.literal('write'), path: z.string(), content: z.string() }),
  z.object({ tool: z.literal('patch'), paths: z.array(z.string()), patch: z.string() }),
  z.object({ tool: z.literal('search'), query: z.string(), path: z.string().optional() }),
  z.object({ tool: z.literal('other'), name: z.string(), raw: z.string() }),
])
export type ToolCall = z.infer<typeof toolCallSchema>

/** An id is unique within its session, and a later step has a higher one. */
export const stepSchema = z.discriminatedUnion('kind', [
  /** The person's own words. */
  z.object({
    kind: z.literal('user'),
    id: z.number(),
    text: z.string(),
    /** The message's images and files, as the host refers to them. */
    attachments: z.array(z.unknown()).optional(),
  }),
  /** Text that governs later steps, until one with the same subject and name takes its place. */
  z.object({
    kind: z.literal('instruction'),
    id: z.number(),
    subject: z.enum(['todos', 'defects', 'plan', 'file', 'skill']),
    /** Tells apart those of one subject that stand side by side, as a skill's name or a file's path does. */
    name: z.string(),
    text: z.string(),
    /** It only ends the earlier one, as a list with nothing left to do does. */
    isOver: z.boolean().optional(),
  }),
  /** What the agent said with no tool call. */
  z.object({ kind: z.literal('reply'), id: z.number(), text: z.string() }),
  /** A message from the host or a plugin, such as a review or the notice that a job has ended. */
  z.object({ kind: z.literal('note'), id: z.number(), text: z.string() }),
  z.object({
    kind: z.literal('call'),
    id: z.number(),
    /** The agent's prose before the call. */
    text: z.string(),
    call: toolCallSchema,
    output: z.string(),
    /** The call was refused or failed, so an edit or a write changed nothing. */
    isError: z.boolean().optional(),
    exitCode: z.number().optional(),
    /** The command timed out or was killed, so its output is incomplete. */
    isCutShort: z.boolean().optional(),
    /** The background job that this command became, or whose output this call read. */
    job: z.object({ id: z.string(), isOver: z.boolean() }).optional(),
  }),
])
export type Step = z.infer<typeof stepSchema>
export type Instruction = Extract<Step, { kind: 'instruction' }>
export type CallStep = Extract<Step, { kind: 'call' }>

export const charsPerToken = 4

/** Matches dsh's own estimate, so that Troupe and dsh agree on what fits a budget. */
export function tokensOf(text: string): number {
  return Math.ceil(text.length / charsPerToken)
}
