import * as z from 'zod'

export type Manifest = Record<string, unknown>

/** Parses a package.json. Undefined if the text is not a JSON object. */
export function readManifest(text: string): Manifest | undefined {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text.trim()))
  } catch {
    return undefined
  }
}

/** Not every value is a script: people keep comments there, as lists. */
export function scriptsOf(manifest: Manifest | undefined): Manifest {
  return z.record(z.string(), z.unknown()).catch({}).parse(manifest?.scripts)
}
