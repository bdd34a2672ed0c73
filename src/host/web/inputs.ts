// The inputs that several handlers take.
import { isAbsolute } from 'node:path'
import * as z from 'zod'
import { expandHome } from '../../actors/base/files.ts'
import { refusal } from '../../actors/base/problems.ts'
import { msg } from '../../machines/base/message.ts'

export const runId = z.strictObject({ id: z.string() })
export const choice = runId.extend({ name: z.string().optional(), includeSetAside: z.boolean().optional() })

export const folder = z
  .string()
  .trim()
  .transform((path) => expandHome(path.replace(/^"(.*)"$/, '$1')))
  .refine(isAbsolute, refusal(msg`Give the folder's whole path.`))
