// What a run stores of its workspace.
import * as z from 'zod'
import { withStoredKeys } from '../../machines/base/stored-keys.ts'
import { repositorySchema } from './repository.ts'

export const dependencySchema = z.object({ path: z.string(), how: z.enum(['copy', 'link']) })
export type Dependency = z.infer<typeof dependencySchema>

export const workspaceSchema = withStoredKeys(
  z.object({
    repository: repositorySchema,
    head: z.string(),
    /** HEAD itself if nothing was uncommitted. */
    base: z.string(),
    baseTree: z.string(),
    dependencies: z.array(dependencySchema),
    /** The globs of the `copy` and `link` settings. New files that match stay out of every commit. */
    dependencyGlobs: z.array(z.string()),
    /** Paths that the snapshot leaves out, even if git tracks them. */
    hidden: z.array(z.string()).default([]),
    caches: z.array(z.string()),
    setup: z.object({ argv: z.array(z.string()), timeoutMs: z.number(), sandbox: z.boolean() }).nullable(),
    maxUntrackedBytes: z.number(),
    /** That of the terminal that started the run. With null, commands get the host's. */
    environment: z.record(z.string(), z.string()).nullable().default(null),
  }),
  { dependencies: 'supplies', dependencyGlobs: 'supplyGlobs' },
)
export type Workspace = z.infer<typeof workspaceSchema>
