import * as z from 'zod'
import { registrationSchema } from './evaluator.ts'
import { limitSettings } from './limits.ts'
import { millisecondsSchema, positiveSchema } from './value-types.ts'

/** Keys of dsh-autoresearch that load but change nothing, with what Troupe does instead. */
const replacedKeys = {
  stateRoot: 'data lives in $DSH_HOME/troupe',
  retainWorktrees: 'worktrees go when a run ends, and every candidate stays as a commit',
  cleanupWorktreesOnSuccess: 'worktrees go when a run ends, and every candidate stays as a commit',
  retainFailedArtifacts: 'the `retention` section says how long logs stay',
  artifactRetentionDays: 'the `retention` section says how long logs stay',
  exportTsv: '`troupe report --tsv` exports the attempts',
  tsvRetentionDays: '`troupe report --tsv` exports the attempts',
  gitMaxStdoutBytes: "git's output is never cut",
  gitMaxStderrBytes: "git's output is never cut",
}

/** The `research` section of the config. */
export const researchSettingsSchema = z
  .strictObject({
    evaluatorRegistrations: z.array(registrationSchema).default([]),
    provider: z.string().min(1).optional(),
    model: z.string().min(1).optional(),
    maxTokens: positiveSchema.optional(),
    defaultMaxExperiments: positiveSchema.optional(),
    maxExperiments: positiveSchema.default(100),
    defaultTimeoutMs: millisecondsSchema.optional(),
    maxTimeoutMs: millisecondsSchema.default(3_600_000),
    maxActiveRunsPerRepository: positiveSchema.default(1),
    maxParallel: positiveSchema.default(8),
    branchPrefix: z.string().default('autoresearch/'),
    maxHandoffChars: positiveSchema.default(16_384),
    ...limitSettings,
    ...(Object.fromEntries(Object.keys(replacedKeys).map((key) => [key, z.unknown().optional()])) as object),
  })
  .superRefine((settings, context) => {
    const refuse = (key: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [key], message })
    const defaultsAndCaps = [
      ['defaultMaxExperiments', 'maxExperiments'],
      ['defaultTimeoutMs', 'maxTimeoutMs'],
    ] as const
    for (const [key, cap] of defaultsAndCaps) {
      if ((settings[key] ?? 0) > settings[cap])
        refuse(key, `It is above ${cap} (${settings[cap]}). Lower it, or raise ${cap}.`)
    }
    const ids = settings.evaluatorRegistrations.map(({ id }) => id)
    const repeated = ids.find((id, index) => ids.indexOf(id) !== index)
    if (repeated !== undefined)
      refuse('evaluatorRegistrations', `Two evaluators have the id "${repeated}". Rename one.`)
    if (settings.provider !== undefined && settings.model === undefined)
      refuse('model', 'Set it too when provider is set.')
  })
  .transform((settings) => ({
    ...settings,
    defaultMaxExperiments: settings.defaultMaxExperiments ?? Math.min(20, settings.maxExperiments),
    defaultTimeoutMs: settings.defaultTimeoutMs ?? Math.min(900_000, settings.maxTimeoutMs),
  }))
export type ResearchSettings = z.infer<typeof researchSettingsSchema>

export function replacedKeysWarning(settings: ResearchSettings): string | undefined {
  const used = Object.entries(replacedKeys).filter(([key]) => key in settings)
  if (used.length === 0) return undefined
  return `These research settings have no effect: ${used.map(([key, instead]) => `${key} (${instead})`).join('; ')}.`
}
