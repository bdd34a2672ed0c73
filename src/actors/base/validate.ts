import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { InvalidInput, problemsIn } from './problems.ts'

/** Checks a tool's arguments. Models often send null for an argument that they mean to leave out. */
export function parseArguments<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  tool: string,
): z.output<Schema> {
  const result = schema.safeParse(
    JSON.parse(JSON.stringify(input ?? {}), (_, value: unknown) => value ?? undefined),
    { reportInput: true },
  )
  if (result.success) return result.data
  throw new InvalidInput(
    msg`The arguments are not valid:\n${z.prettifyError(result.error)}`,
    msg`Correct them and try ${tool} again.`,
    problemsIn(result.error),
  )
}
