// The shape of troupe.yml: the config's own, limited to what is particular to a repository.
import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { refusal, refuse } from '../base/problems.ts'
import { checksSchema } from './arena.ts'
import { registrationSchema } from './evaluator.ts'
import { refuseSandboxVariables } from './sandbox-variables.ts'
import { section } from './settings.ts'
import { repositoryPathSchema } from './value-types.ts'
import { workspaceSettingsSchema } from './workspace.ts'

export const repositoryFileName = 'troupe.yml'

const staysOn = refusal(msg`troupe.yml cannot turn the sandbox off. Only your own config can.`)
const evaluatorSchema = registrationSchema
  .extend({ sandbox: registrationSchema.shape.sandbox.refine((value) => value !== false, staysOn) })
  .extend({
    runner: z.never({ error: 'troupe.yml cannot choose a runner. Only your own config can.' }).optional(),
  })
  .superRefine(refuseSandboxVariables)

const evaluatorsSchema = z.array(evaluatorSchema).superRefine((evaluators, context) => {
  for (const [index, { id }] of evaluators.entries())
    if (evaluators.findIndex((one) => one.id === id) < index)
      refuse(context, msg`Another evaluator has this id.`, [index, 'id'])
})

const { copy, link, caches, setup, setupTimeoutMs, maxUntrackedBytes } = workspaceSettingsSchema.shape

/** A key that the file leaves out has no default, so that the person's config applies. */
const workspaceSchema = z
  .strictObject({
    copy: copy.unwrap(),
    link: link.unwrap(),
    caches: caches.unwrap(),
    setup,
    setupTimeoutMs: setupTimeoutMs.unwrap(),
    maxUntrackedBytes: maxUntrackedBytes.unwrap(),
    sandbox: z.boolean().refine(Boolean, staysOn),
  })
  .partial()

export const repositoryConfigSchema = section(
  z.strictObject({
    research: section(z.strictObject({ evaluatorRegistrations: evaluatorsSchema.nullish() })),
    arena: section(
      z.strictObject({ checks: checksSchema, protectedGlobs: z.array(repositoryPathSchema) }).partial(),
    ),
    workspace: section(workspaceSchema),
  }),
)
export type RepositoryConfig = z.infer<typeof repositoryConfigSchema>
