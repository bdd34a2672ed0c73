import { createHash } from 'node:crypto'
import { createReadStream, type Stats } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import * as z from 'zod'
import { hasCode } from '../base/errors.ts'
import { isToolArtifact } from './paths.ts'

/** The SHA-256 of each named file or folder. */
export const fingerprintSchema = z.record(z.string(), z.string())
export type Fingerprint = z.infer<typeof fingerprintSchema>

export const missingDigest = 'missing'

/**
 * A second write in the same clock tick leaves a file's timestamps unchanged, so the digest of a file changed
 * this recently is not cached.
 */
const settledMs = 2000

/** Rereads a file only if its metadata has changed: a data set can be many gigabytes. */
export class Fingerprinter {
  readonly #known = new Map<string, { stamp: string; digest: string }>()

  async take(root: string, paths: string[], signal?: AbortSignal): Promise<Fingerprint> {
    return (await this.takeInDetail(root, paths, signal)).whole
  }

  /** As `take`, and with the digest of each file by itself. */
  async takeInDetail(
    root: string,
    paths: string[],
    signal?: AbortSignal,
  ): Promise<Record<'whole' | 'files', Fingerprint>> {
    const [whole, files]: [Fingerprint, Fingerprint] = [{}, {}]
    for (const path of paths) whole[path] = await this.#digest(root, path, files, signal)
    return { whole, files }
  }

  async #digest(
    root: string,
    name: string,
    files: Fingerprint,
    signal: AbortSignal | undefined,
  ): Promise<string> {
    const path = join(root, name)
    const stats = await stat(path).catch((error: unknown) => {
      if (!hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP')) throw error
    })
    if (!stats?.isFile() && !stats?.isDirectory()) return missingDigest
    if (stats.isFile()) {
      files[name] = await this.#digestOfFile(path, stats, signal)
      return files[name]
    }
    const hash = createHash('sha256')
    for (const child of (await readdir(path)).filter((entry) => !isToolArtifact(entry)).sort()) {
      hash.update(`${child}\0${await this.#digest(root, `${name}/${child}`, files, signal)}`)
    }
    return hash.digest('hex')
  }

  async #digestOfFile(path: string, stats: Stats, signal: AbortSignal | undefined): Promise<string> {
    const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join()
    const known = this.#known.get(path)
    if (known?.stamp === stamp) return known.digest
    const isSettled = Date.now() - stats.ctimeMs > settledMs
    const hash = createHash('sha256')
    await pipeline(createReadStream(path), hash, { signal })
    const digest = hash.digest('hex')
    if (isSettled) this.#known.set(path, { stamp, digest })
    return digest
  }
}

export function differingPaths(expected: Fingerprint, actual: Fingerprint): string[] {
  return Object.keys(expected).filter((path) => expected[path] !== actual[path])
}
