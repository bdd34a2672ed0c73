// An evaluator's slots, such as one for each GPU. A lock file for each keeps all runs of this dsh home apart.
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { slotKey, type Slot } from '../../config/evaluator.ts'
import { tryLock } from '../../store/file-lock.ts'
import type { CommitRunner } from '../command-at-commit.ts'

const retryMs = 100

function lockOf(locks: string, slot: Slot): string {
  return join(locks, `slot-${createHash('sha256').update(slotKey(slot)).digest('hex').slice(0, 16)}`)
}

/** Gives each command a free slot, or waits for the one that its `site` names. */
export function inSlots(commands: CommitRunner, slots: Slot[], locks: string): CommitRunner {
  const all = slots.map((variables, index) => ({ variables, index, site: `slot ${index}` }))
  return {
    async run(command, signal) {
      const named = all.filter(({ site }) => site === command.site)
      for (; ; await sleep(retryMs * (0.5 + Math.random()), undefined, { signal })) {
        for (const { variables, index, site } of named.length > 0 ? named : all) {
          const lock = tryLock(lockOf(locks, variables))
          if (lock === undefined) continue
          try {
            const env = { ...command.env, ...variables, TROUPE_SLOT: String(index) }
            return { ...(await commands.run({ ...command, env }, signal)), site }
          } finally {
            lock.release()
          }
        }
      }
    },
  }
}
