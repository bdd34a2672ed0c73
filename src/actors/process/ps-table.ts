import { markerVariables } from './environment.ts'
import type { ProcessEntry, ProcessTable } from './process-table.ts'

const linePattern = /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(\w+ \w+\s+\d+ [\d:]+ \d+)\s(.*)$/
const markerPattern = new RegExp(`(?<= (?:${markerVariables.join('|')})=)\\S+`, 'g')

/**
 * For macOS and the BSDs. `ps` gives the start time as a date, so no boot id is needed. It does not report
 * the working directory.
 */
export function psTable(): ProcessTable {
  async function list(): Promise<ProcessEntry[]> {
    const { execa } = await import('execa')
    const columns = ['pid', 'pgid', 'stat', 'lstart', 'command'].flatMap((column) => ['-o', `${column}=`])
    const { stdout } = await execa('ps', ['axeww', ...columns], {
      env: { LC_ALL: 'C', TZ: 'UTC' },
      lines: true,
    })
    return stdout.flatMap((line) => {
      const [, pid, group, state, birth, commandAndEnvironment] = linePattern.exec(line) ?? []
      if (birth === undefined || state?.startsWith('Z')) return []
      const markers = commandAndEnvironment?.match(markerPattern) ?? []
      return [{ pid: Number(pid), group: Number(group), birth, markers, cwd: undefined }]
    })
  }

  return { list, birthOf: async (pid) => (await list()).find((entry) => entry.pid === pid)?.birth ?? null }
}
