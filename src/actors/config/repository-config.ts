// The shape of troupe.yml: the config's own, limited to what is particular to a repository.
import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { refusal, refuse } from '../base/problems.ts'
import { checksSchema } from './arena.ts'
import { registrationSchema } from './evaluator.ts'
import { section } from './settings.ts'
import { repositoryPathSchema } from './value-types.ts'
import { workspaceSettingsSchema } from './workspace.ts'

export const repositoryFileName = 'troupe.yml'

const staysOn = refusal(msg`troupe.yml cannot turn the sandbox off. Only your own config can.`)
/** The sandbox's own program starts with a command's variables, and these would make it load other code. */
export const reachesSandbox = /^(PATH|PATHEXT|(LD|DYLD|DSH)_.*|NODE_(OPTIONS|PATH)|GCONV_PATH|BASH_ENV|ENV)$/i

const evaluatorSchema = registrationSchema
  .extend({ sandbox: registrationSchema.shape.sandbox.refine((value) => value !== false, staysOn) })
  .extend({
    runner: z.never({ error: 'troupe.yml cannot choose a runner. Only your own config can.' }).optional(),
  })
  .superRefine(({ environment, slots = [] }, context) => {
    const sets = [
      { variables: environment, path: ['environment'] },
      ...slots.map((variables, index) => ({ variables, path: ['slots', index] })),
    ]
    for (const { variables, path } of sets)
      for (const name of Object.keys(variables).filter(
        (one) => reachesSandbox.test(one) || one.includes('='),
      ))
        refuse(
          context,
          msg`${name} would reach the sandbox's own program. Use the command \`env\` to set it.`,
          [...path, name],
        )
  })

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
