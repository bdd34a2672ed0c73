import { setTimeout as sleep } from 'node:timers/promises'
import Sqlite from 'better-sqlite3'
import { hasCode } from '../base/errors.ts'

export interface FileLock {
  release(): void
}

/** An exclusive lock between and within processes. The system frees it when its holder dies. */
export function tryLock(path: string): FileLock | undefined {
  const sqlite = new Sqlite(path, { timeout: 0 })
  try {
    sqlite.pragma('journal_mode = MEMORY')
    sqlite.exec('BEGIN EXCLUSIVE')
    return { release: () => sqlite.close() }
  } catch (error) {
    sqlite.close()
    if (hasCode(error, 'SQLITE_BUSY')) return undefined
    throw error
  }
}

export async function waitForLock(path: string, timeoutMs: number): Promise<FileLock | undefined> {
  const deadline = performance.now() + timeoutMs
  for (;;) {
    const lock = tryLock(path)
    if (lock !== undefined || performance.now() >= deadline) return lock
    // Two callers that try at the same instant can both fail, so the delay is random.
    await sleep(5 + Math.random() * 20)
  }
}

export function isLocked(path: string): boolean {
  const lock = tryLock(path)
  lock?.release()
  return lock === undefined
}
