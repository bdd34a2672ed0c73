import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { refusal } from '../base/problems.ts'
import { millisecondsSchema } from './value-types.ts'

/** With one of these, a submission would not be one job that Troupe can find again. */
const ownOptions = 'array wait wrap test-only clusters job-name chdir output error export-file requeue'.split(
  ' ',
)

/** sbatch takes any start of an option's name for the whole. */
function isTroupesOwn(option: string): boolean {
  const [, name] = /^--([^=]*)/.exec(option) ?? []
  return name === undefined ? /^-[aWMJDoe]/.test(option) : ownOptions.some((own) => own.startsWith(name))
}

const optionSchema = z
  .string()
  .regex(/^-/, { error: 'Write each option with its value as one word, such as --partition=main.' })
  .refine(
    (option) => !isTroupesOwn(option),
    refusal(msg`Troupe sets or needs this option itself. Leave it out.`),
  )

const slurmSchema = z.strictObject({
  kind: z.literal('slurm'),
  /** For sbatch. */
  options: z.array(optionSchema).default([]),
  /** A folder that the nodes share. */
  directory: z
    .string()
    .regex(/^(\/|~\/)/, { error: 'Give an absolute path.' })
    .refine(
      (path) => !/[%\\]/.test(path),
      refusal(msg`Slurm reads % and a backslash in a path as a pattern. Name another folder.`),
    )
    .optional(),
  pollMs: millisecondsSchema.default(30_000),
  /** How long a file may take to show on the shared disk. */
  lateFileMs: millisecondsSchema.default(120_000),
})
export type SlurmSettings = z.infer<typeof slurmSchema>

/** Where an evaluator's commands, or a match's checks, run. */
export const runnerSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('local') }),
  slurmSchema,
])
export type Runner = z.infer<typeof runnerSchema>
