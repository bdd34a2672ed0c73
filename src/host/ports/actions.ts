import * as z from 'zod'
import { oneLine } from '../../actors/base/text.ts'

const subjectSchema = z.object({
  command: z.string().optional(),
  file_path: z.string().optional(),
  pattern: z.string().optional(),
})

/** A tool call as one line, with paths from the agent's own folder. */
export function actionLine(tool: string, args: unknown, cwd: string): string {
  const { command, file_path, pattern } = subjectSchema.safeParse(args).data ?? {}
  return oneLine(`${tool} ${(file_path ?? command ?? pattern ?? '').replaceAll(`${cwd}/`, '')}`, 120)
}
