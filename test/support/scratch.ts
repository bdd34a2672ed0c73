import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'

// dsh's sandbox lets anything write to /tmp, so confinement can only be seen elsewhere.
const onDisk = existsSync('/var/tmp') ? '/var/tmp' : tmpdir()
// As git names it. Only the native call expands Windows' short names.
export const scratchRoot = realpathSync.native(process.env.TEST_SCRATCH || onDisk)

/** Hooks run last first, so a database that is opened in it later is closed before it goes, as Windows needs. */
export function scratchFolder() {
  const folder = mkdtempSync(join(scratchRoot, 'troupe-test-'))
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}

export function until<Value>(probe: () => Value | Promise<Value>) {
  return vi.waitUntil(probe, { timeout: 50_000, interval: 25 })
}

export function isAlive(pid: number) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' })
      .trim()
      .startsWith('Z')
  } catch {
    return false
  }
}

export function linesOf(path: string) {
  return existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []
}

export const pidsIn = (path: string) => linesOf(path).map(Number)
