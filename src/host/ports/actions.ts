import * as z from 'zod'
import { oneLine } from '../../actors/base/text.ts'
import { toolCallOf } from '../turn/calls.ts'

const subjectSchema = z.object({
  command: z.string().optional(),
  file_path: z.string().optional(),
  pattern: z.string().optional(),
})

/** A tool call as one line, with paths from the agent's own folder. */
export function actionLine(tool: string, args: unknown, cwd: string): string {
  const { command, file_path, pattern } = subjectSchema.safeParse(args).data ?? {}
  const call = toolCallOf(tool, args)
  const subject = call.tool === 'patch' ? call.paths.join(' ') : (file_path ?? command ?? pattern ?? '')
  return oneLine(`${tool} ${subject.replaceAll(`${cwd}/`, '')}`, 120)
}
