// dsh's tool calls, in the form that the selector and the evidence read.
import * as z from 'zod'
import type { Proposal } from '../../machines/judge/questions.ts'
import type { CallStep, ToolCall } from '../../machines/session/step.ts'
import { jobStatus, shellStatus } from '../compat/command-status.ts'
import { textOf, type ToolResult } from '../compat/messages.ts'

const text = z.string()
const line = z.number().nullish()

const shell = z.object({ command: text }).transform(({ command }): ToolCall => ({ tool: 'bash', command }))
const search = z
  .object({ pattern: text, path: text.nullish() })
  .transform(({ pattern, path }): ToolCall => ({ tool: 'search', query: pattern, path: path ?? undefined }))

/** A line that starts with a space is a hunk's context, whatever it holds. */
const patchedFile = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)/gm
const patch = z
  .object({ input: text })
  .transform(({ input }) => ({
    tool: 'patch' as const,
    paths: [...new Set([...input.matchAll(patchedFile)].map(([, path = '']) => path.trim()))],
    patch: input,
  }))
  .refine(({ paths }) => paths.length > 0)

const readers = new Map<string, z.ZodType<ToolCall>>(
  Object.entries({
    bash: shell,
    pwsh: shell,
    grep: search,
    glob: search,
    apply_patch: patch,
    read: z
      .object({ file_path: text, offset: line, limit: line })
      .transform(({ file_path: path, offset, limit }): ToolCall => ({
        tool: 'read',
        path,
        start: offset ?? undefined,
        end: limit ? (offset ?? 1) + limit - 1 : undefined,
      })),
    edit: z.object({ file_path: text, old_string: text, new_string: text }).transform((args): ToolCall => ({
      tool: 'edit',
      path: args.file_path,
      old: args.old_string,
      new: args.new_string,
    })),
    write: z
      .object({ file_path: text, content: text })
      .transform(({ file_path: path, content }): ToolCall => ({ tool: 'write', path, content })),
    str_replace_editor: z
      .object({
        command: text,
        path: text,
        file_text: text.nullish(),
        old_str: text.nullish(),
        new_str: text.nullish(),
        view_range: z.array(z.number()).nullish(),
      })
      .transform(({ command, path, ...args }): ToolCall => {
        if (command === 'view')
          return { tool: 'read', path, start: args.view_range?.[0], end: args.view_range?.[1] }
        if (command === 'create') return { tool: 'write', path, content: args.file_text ?? '' }
        return { tool: 'edit', path, old: args.old_str ?? '', new: args.new_str ?? '' }
      }),
  }),
)

export function toolCallOf(name: string, args: unknown): ToolCall {
  return (
    readers.get(name)?.safeParse(args).data ?? {
      tool: 'other',
      name,
      raw: typeof args === 'string' ? args : JSON.stringify(args ?? {}),
    }
  )
}

export function callStepOf(
  name: string,
  args: unknown,
  { content, isError }: Omit<ToolResult, 'toolCallId'>,
  prose = '',
): CallStep {
  const call = toolCallOf(name, args)
  const output = textOf(content)
  const statusOf = call.tool === 'bash' ? shellStatus : name === 'job_output' ? jobStatus : undefined
  return {
    kind: 'call',
    id: 0,
    text: prose,
    call,
    output,
    isError,
    ...(!isError && statusOf?.(args, output)),
  }
}

/** Undefined unless the tool starts children. */
export function proposalOf(callId: string, name: string, args: unknown): Proposal | undefined {
  if (!/^(?:subagent(?:_.+)?|workflow|ralph)$/.test(name)) return undefined
  const { prompt, objective } =
    z.object({ prompt: text.optional(), objective: text.optional() }).safeParse(args).data ?? {}
  return { callId, prompt: prompt ?? objective ?? JSON.stringify(args), inherits: name === 'subagent_fork' }
}

/** A model's arguments are not always JSON. Any other text comes back as it is. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}
