import { z } from 'zod'
import { researchSettingsSchema } from './research/settings.ts'
import { workspaceSettingsSchema } from './workspace/settings.ts'

/** YAML reads a section with nothing under it as null. */
const section = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> =>
  z.preprocess((value) => value ?? {}, schema)

const sections = { research: section(researchSettingsSchema), workspace: section(workspaceSettingsSchema) }

export const settingsSchema = section(
  z.strictObject(sections, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `Troupe has no section ${issue.keys.join(', ')}. Put each key under one of: ${Object.keys(sections).join(', ')}.`
        : undefined,
  }),
)
export type Settings = z.infer<typeof settingsSchema>
