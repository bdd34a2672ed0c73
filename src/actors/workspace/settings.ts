import { z } from 'zod'
import { commandLineSchema } from '../process/command-line.ts'
import { argumentSchema, millisecondsSchema, positiveSchema } from '../setting-types.ts'
import { repositoryPathSchema } from './paths.ts'

const globs = z.array(repositoryPathSchema)

const spelledOutCommand = z
  .strictObject({ command: z.string().min(1), args: z.array(argumentSchema).default([]) })
  .transform(({ command, args }) => [command, ...args])

/** The `workspace` section of the config. */
export const workspaceSettingsSchema = z.strictObject({
  copy: globs.default(['**/node_modules']),
  link: globs.default([]),
  caches: globs.default([]),
  setup: z.union([commandLineSchema, spelledOutCommand]).optional(),
  setupTimeoutMs: millisecondsSchema.default(900_000),
  sandbox: z.boolean().default(true),
  maxUntrackedBytes: positiveSchema.default(20 * 1024 * 1024),
})
export type WorkspaceSettings = z.infer<typeof workspaceSettingsSchema>
