import * as z from 'zod'
import { positiveSchema } from './value-types.ts'

/** The `retention` section of the config. */
export const retentionSettingsSchema = z.strictObject({
  days: positiveSchema.default(30),
  maxLogBytes: positiveSchema.default(1_073_741_824),
})
export type RetentionSettings = z.infer<typeof retentionSettingsSchema>
