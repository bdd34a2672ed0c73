import { readFileSync, statfsSync } from 'node:fs'

const folder = '/dev/shm'
const leastFreeBytes = 2 ** 30

/** A folder in which the product's many fsyncs wait for no disk, or '' if there is none. */
export function memoryFolder() {
  if (process.platform !== 'linux') return ''
  const mount = readFileSync('/proc/mounts', 'utf8')
    .split('\n')
    .findLast((line) => line.includes(` ${folder} tmpfs rw`))
  // A container's is often small, and lets no script run.
  if (mount === undefined || mount.includes('noexec')) return ''
  const { bavail, bsize } = statfsSync(folder)
  return bavail * bsize >= leastFreeBytes ? folder : ''
}
