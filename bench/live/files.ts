import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { z } from 'zod'
import { messageOf, TroupeError } from '../../src/actors/base/errors.ts'

/** A kill leaves the old file or the new one. */
export function writeJson(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(`${path}.new`, `${JSON.stringify(value, null, 2)}\n`)
  renameSync(`${path}.new`, path)
}

export function readInput<Value>(
  path: string,
  read: (text: string) => Value,
  remedy = 'See docs/internals/live-benchmark.md for its format.',
): Value {
  try {
    return read(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''))
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)
    throw new TroupeError(`${path} cannot be used: ${cause}`, remedy)
  }
}

export function readJsonIfThere<Value>(path: string, schema: z.ZodType<Value>): Value | undefined {
  if (!existsSync(path)) return undefined
  return readInput(
    path,
    (text) => schema.parse(JSON.parse(text)),
    'Restore it, or delete it to have it made again.',
  )
}
