import * as z from 'zod'
import { commandLineSchema } from '../base/command-line.ts'
import { millisecondsSchema, positiveSchema, repositoryPathSchema } from './value-types.ts'

const globs = z.array(repositoryPathSchema)

/** The `workspace` section of the config. */
export const workspaceSettingsSchema = z.strictObject({
  copy: globs.default(['**/node_modules']),
  link: globs.default([]),
  caches: globs.default([]),
  setup: commandLineSchema.optional(),
  setupTimeoutMs: millisecondsSchema.default(900_000),
  sandbox: z.boolean().default(true),
  maxUntrackedBytes: positiveSchema.default(20 * 1024 * 1024),
})
export type WorkspaceSettings = z.infer<typeof workspaceSettingsSchema>
