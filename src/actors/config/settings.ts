import * as z from 'zod'
import { priceSchema } from '../../machines/base/prices.ts'
import { commandLineSchema } from '../base/command-line.ts'
import { arenaSettingsSchema } from './arena.ts'
import { researchSettingsSchema } from './research.ts'
import { retentionSettingsSchema } from './retention.ts'
import { turnSettingsSchema } from './turn.ts'
import { millisecondsSchema } from './value-types.ts'
import { workspaceSettingsSchema } from './workspace.ts'

/** YAML reads a section with nothing under it as null. */
export const section = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> =>
  z.preprocess((value) => value ?? {}, schema)

const sections = {
  turn: section(turnSettingsSchema),
  research: section(researchSettingsSchema),
  arena: section(arenaSettingsSchema),
  workspace: section(workspaceSettingsSchema),
  retention: section(retentionSettingsSchema),
  web: section(
    z.strictObject({ inspectorUrl: z.url({ protocol: /^https?$/ }).default('https://stately.ai/inspect') }),
  ),
  notify: section(
    z.strictObject({ command: commandLineSchema.optional(), timeoutMs: millisecondsSchema.default(30_000) }),
  ),
  prices: section(z.record(z.string(), priceSchema)),
}

export const settingsSchema = section(
  z.strictObject(sections, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `Troupe has no section ${issue.keys.join(', ')}. Put each key under one of: ${Object.keys(sections).join(', ')}.`
        : undefined,
  }),
)
export type Settings = z.infer<typeof settingsSchema>

/** The defaults stand in for a config that is not valid, and `problem` says what is wrong with it. */
export type CheckedSettings = Settings & { problem?: string }

export const checkedSettingsSchema = (settingsSchema as z.ZodType<CheckedSettings>).catch(({ error }) => ({
  ...settingsSchema.parse({}),
  problem: `Troupe's config is not valid:\n${z.prettifyError(error)}`,
}))
