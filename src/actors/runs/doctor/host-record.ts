// The features that each profile's dsh had at its latest boot. They are saved in files, because the CLI runs
// without dsh and the database may be unusable.
import { globSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { priceSchema } from '../../../machines/base/prices.ts'

const featureSchema = z.object({
  name: z.string(),
  isOn: z.boolean(),
  why: z.string(),
  /** Null unless a fault is the reason that the feature is off. */
  remedy: z.string().nullable(),
})
export type Feature = z.infer<typeof featureSchema>

const recordSchema = z.object({
  version: z.string().nullable(),
  node: z.string(),
  profile: z.string(),
  seenAt: z.iso.datetime(),
  features: z.array(featureSchema),
  /** The model of a new session, with the price that dsh has for it. */
  defaultModel: z
    .object({ provider: z.string(), model: z.string(), price: priceSchema.optional() })
    .optional(),
  /** The config files that it was given with --patch. */
  patchFiles: z.array(z.string()).default([]),
})
export type HostRecord = z.infer<typeof recordSchema>

export function saveHostRecord(dataPath: string, record: HostRecord): void {
  const path = join(dataPath, `host-${record.profile}.json`)
  mkdirSync(dataPath, { recursive: true, mode: 0o700 })
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(record))
  renameSync(`${path}.${process.pid}`, path)
}

/** An unreadable record is skipped: the next boot writes it again. */
export function readHostRecords(dataPath: string): HostRecord[] {
  return globSync('host-*.json', { cwd: dataPath })
    .sort()
    .flatMap((name) => {
      try {
        return recordSchema.parse(JSON.parse(readFileSync(join(dataPath, name), 'utf8')))
      } catch {
        return []
      }
    })
}
