import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { z } from 'zod'
import { hasCode } from '../errors.ts'
import { isLitter } from './paths.ts'

/** The SHA-256 of each named file or folder. */
export const fingerprintSchema = z.record(z.string(), z.string())
export type Fingerprint = z.infer<typeof fingerprintSchema>

export const missingDigest = 'missing'

/** A write within the same clock tick leaves a file's times as they were, so a fresh file is always read. */
const settledMs = 2000

/** Reads a file again only when it has been touched: a data set can be many gigabytes. */
export class Fingerprinter {
  readonly #known = new Map<string, { stamp: string; digest: string }>()

  async take(root: string, paths: string[], signal?: AbortSignal): Promise<Fingerprint> {
    const fingerprint: Fingerprint = {}
    for (const path of paths) fingerprint[path] = await this.#digest(join(root, path), signal)
    return fingerprint
  }

  async #digest(path: string, signal: AbortSignal | undefined): Promise<string> {
    const stats = await stat(path).catch((error: unknown) => {
      if (!hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP')) throw error
    })
    if (!stats?.isFile() && !stats?.isDirectory()) return missingDigest
    const hash = createHash('sha256')
    if (stats.isDirectory()) {
      for (const name of (await readdir(path)).filter((entry) => !isLitter(entry)).sort()) {
        hash.update(`${name}\0${await this.#digest(join(path, name), signal)}`)
      }
      return hash.digest('hex')
    }
    const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join()
    const known = this.#known.get(path)
    if (known?.stamp === stamp) return known.digest
    const isSettled = Date.now() - stats.ctimeMs > settledMs
    await pipeline(createReadStream(path), hash, { signal })
    const digest = hash.digest('hex')
    if (isSettled) this.#known.set(path, { stamp, digest })
    return digest
  }
}

export function differingPaths(expected: Fingerprint, actual: Fingerprint): string[] {
  return Object.keys(expected).filter((path) => expected[path] !== actual[path])
}
