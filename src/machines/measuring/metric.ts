import * as z from 'zod'
import { messageSchema, msg, type Message } from '../base/message.ts'

export const parserSchema = z.enum(['final-line-json-v1', 'metric-lines-v1', 'wall-time-v1', 'auto-v1'])
export type Parser = z.infer<typeof parserSchema>

export const readingSchema = z.union([
  z.object({
    metric: z.number(),
    others: z.record(z.string(), z.number()),
    /** Null for a bare number. Version 0.1.0 did not read units, and stored none. */
    unit: z.string().nullable().optional(),
  }),
  z.object({ problem: messageSchema }),
])
export type Reading = z.infer<typeof readingSchema>

/** How often an evaluator printed its metric, and the form and the stream of the value that counts. */
export const printingSchema = z.object({
  times: z.number(),
  form: z.enum(['json', 'marked', 'plain', 'unit', 'pattern']),
  stream: z.enum(['stdout', 'stderr']).optional(),
  /** What its line is about, such as a benchmark's name. */
  label: z.string().optional(),
})
export type Printing = z.infer<typeof printingSchema>

/** The code under test runs in the evaluator's process, so it could print a better value after the real one. */
export function printingProblem(name: string, base?: Printing, theirs?: Printing): Message | undefined {
  if (base === undefined || theirs === undefined) return undefined
  if (base.times === 1 && theirs.times > 1)
    return msg`The output has ${name} ${theirs.times} times, where the base's has it once, so the evaluator's own value is not known.`
  if (theirs.label !== base.label && theirs.form === base.form)
    return msg`The output has ${name} for something else than the base's has, so the two cannot be compared.`
  const isFormFixed = base.times === 1 || base.stream !== undefined
  if (!isFormFixed || (theirs.form === base.form && theirs.stream === base.stream)) return undefined
  return msg`The output has ${name} in another form than the base's, so it may not come from the evaluator.`
}
