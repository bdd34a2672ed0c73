import * as z from 'zod'
import { modeSchema } from '../../machines/turn/features.ts'
import { millisecondsSchema, positiveSchema, textSchema } from './value-types.ts'

const allowance = z.int().min(0)

/** A model's id or a level, unless it is one of the keywords in any case. */
const nameOr = (...keywords: string[]) =>
  z.preprocess((value) => {
    // `off` is text in YAML 1.2, but an editor that knows 1.1 rewrites it as `false`.
    const word = value === false ? 'off' : typeof value === 'string' ? value.trim().toLowerCase() : undefined
    return keywords.find((keyword) => keyword === word) ?? value
  }, textSchema)

/** An empty value, as a template leaves it, is no value. */
const optionalText = z
  .string()
  .trim()
  .nullish()
  .transform((text) => text || undefined)

/** The `turn` section of the config. */
export const turnSettingsSchema = z.strictObject({
  mode: modeSchema.optional(),
  apiKey: optionalText,
  jevModel: textSchema.default('jev-1.13'),
  jevEndpoint: z
    .url({
      protocol: /^https?$/,
      error: 'Give the whole address, such as https://api.typesafe.ai/v1/systemone.',
    })
    .default('https://opencode.ai/inference/v1/systemone'),
  jevTimeoutMs: millisecondsSchema.default(10_000),
  maxDecisions: allowance.default(12),

  contextSelection: z.enum(['jev', 'local', 'summary']).default('jev'),
  pressureTokens: positiveSchema.default(64_000),
  ceilingRatio: z.number().min(1).default(1.5),
  retainTokens: allowance.default(8000),

  modelRoutes: z.record(textSchema, textSchema).default({}),
  allowPaidModels: z.boolean().default(false),
  maxExtraUsd: z.number().min(0).optional(),

  reviewBeforeFinish: z.boolean().default(true),
  reviewerModel: nameOr('same', 'auto').default('same'),
  reviewMaxRequests: positiveSchema.default(6),
  reviewRounds: positiveSchema.default(1),
  reviewTimeoutMs: millisecondsSchema.default(300_000),
  advisorModel: nameOr('off', 'same', 'auto').default('off'),
  advisorMaxConsults: allowance.default(1),
  advisorStallSteps: positiveSchema.default(6),
  advisorTimeoutMs: millisecondsSchema.default(180_000),
  adaptiveEffort: nameOr('off').default('high'),

  maxChildren: allowance.default(2),
  maxConcurrent: positiveSchema.default(2),
  maxChildRequests: allowance.default(16),
  maxChildTurnRequests: positiveSchema.default(8),

  learning: z.enum(['auto', 'manual', 'frozen']).default('frozen'),
  recordFile: optionalText,
  retentionDays: positiveSchema.default(30),
})
export type TurnSettings = z.infer<typeof turnSettingsSchema>
