import * as z from 'zod'
import { TroupeError } from './errors.ts'

/** Checks a tool's arguments. Models often send null for an argument that they mean to leave out. */
export function parseArguments<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  tool: string,
): z.output<Schema> {
  const result = schema.safeParse(
    JSON.parse(JSON.stringify(input ?? {}), (_, value: unknown) => value ?? undefined),
  )
  if (result.success) return result.data
  throw new TroupeError(
    `The arguments are not valid:\n${z.prettifyError(result.error)}`,
    `Correct them and try ${tool} again.`,
  )
}
