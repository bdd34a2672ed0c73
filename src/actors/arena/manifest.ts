import { z } from 'zod'

export type Manifest = Record<string, unknown>

/** A package.json, or nothing if it is not one. */
export function readManifest(text: string): Manifest | undefined {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text.trim()))
  } catch {
    return undefined
  }
}

export function scriptsOf(manifest: Manifest | undefined): Record<string, string> {
  return z.record(z.string(), z.string()).catch({}).parse(manifest?.scripts)
}
