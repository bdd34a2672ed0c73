import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { markerVariables } from './environment.ts'
import type { ProcessEntry, ProcessTable } from './process-table.ts'

const markerPattern = new RegExp(`(?<=(?:^|\0)(?:${markerVariables.join('|')})=)[^\0]*`, 'g')

/**
 * For Linux. The reads are synchronous: /proc is in memory, and a scan should be as near to atomic as
 * possible.
 */
export function procTable(): ProcessTable {
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()

  function stat(pid: number): Pick<ProcessEntry, 'pid' | 'group' | 'birth'> | undefined {
    const line = unlessGone(() => readFileSync(`/proc/${pid}/stat`, 'utf8'))
    // The command's name, in brackets, may hold spaces and brackets. Field 3 comes after it.
    const fields = line?.slice(line.lastIndexOf(')') + 2).split(' ')
    if (fields === undefined || fields[0] === 'Z' || fields[0] === 'X') return undefined
    return { pid, group: Number(fields[2]), birth: `${boot}/${fields[19]}` }
  }

  function entry(pid: number): ProcessEntry[] {
    const identity = stat(pid)
    // Kernel threads are in group 0, and are most of the table on a large machine.
    if (identity === undefined || identity.group === 0) return []
    const markers = unlessGone(() => readFileSync(`/proc/${pid}/environ`, 'utf8'))?.match(markerPattern) ?? []
    return [{ ...identity, markers, cwd: unlessGone(() => readlinkSync(`/proc/${pid}/cwd`)) }]
  }

  /**
   * Callers in the same turn of the event loop share one scan. It starts after all their calls, so it is
   * never stale.
   */
  let nextScan: Promise<ProcessEntry[]> | undefined
  async function scan(): Promise<ProcessEntry[]> {
    await nextTurn()
    nextScan = undefined
    return readdirSync('/proc').map(Number).filter(Number.isInteger).flatMap(entry)
  }

  return {
    list: () => (nextScan ??= scan()),
    birthOf: (pid) => Promise.resolve(stat(pid)?.birth ?? null),
  }
}

/** Ignores a failed read: a process can exit at any moment, and another user's process is not readable. */
function unlessGone(read: () => string): string | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
