import * as z from 'zod'
import { messageSchema } from '../../machines/base/message.ts'
import { rightsSchema } from '../base/ports.ts'
import { runLimitsSchema } from '../config/limits.ts'
import { workspaceSchema } from '../workspace/schema.ts'

/** What every kind of run fixes at its start. A resume uses this, whatever the config says by then. */
export const runSpecSchema = z.object({
  objective: z.string(),
  /** The tool's arguments, with their defaults filled in. */
  arguments: z.record(z.string(), z.unknown()),
  workspace: workspaceSchema,
  rights: rightsSchema,
  ...runLimitsSchema.shape,
  notes: z.array(messageSchema),
  /** Set if its commands run as Slurm jobs. */
  slurm: z
    .object({
      options: z.array(z.string()),
      directory: z.string(),
      pollMs: z.number(),
      lateFileMs: z.number(),
    })
    .optional(),
  /** The machine that it started on. */
  machine: z.string().optional(),
})
export type RunSpec = z.infer<typeof runSpecSchema>

export function readSpec<Spec>(schema: z.ZodType<Spec>, json: string): Spec {
  return schema.parse(JSON.parse(json))
}

export function writeSpec<Spec>(schema: z.ZodType<Spec>, spec: Spec): string {
  return JSON.stringify(z.encode(schema, spec))
}

/** The part that every kind of run has. */
export function readRunSpec(json: string): RunSpec {
  return readSpec(runSpecSchema, json)
}
