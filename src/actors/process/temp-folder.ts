// Each agent and each command gets a temporary folder of its own, so that none finds what another left there.
import { glob, mkdtemp } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { removeTree } from '../base/files.ts'

/** On Linux, dsh's sandbox allows /tmp whatever TMPDIR says. */
function rootFor(isConfined: boolean): string {
  return isConfined && process.platform === 'linux' ? '/tmp' : tmpdir()
}

export function tempVariables(folder: string): Record<string, string> {
  return { TMPDIR: folder, TMP: folder, TEMP: folder }
}

export async function withTempFolder<Result>(
  prefix: string,
  isConfined: boolean,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(rootFor(isConfined), prefix))
  try {
    return await work(folder)
  } finally {
    // An agent's background process may still be writing here. `removeTempFolders` comes after its end.
    await removeTree(folder).catch(() => {})
  }
}

/** Removes those that a crash has left. Call it only once the run's processes have exited. */
export async function removeTempFolders(prefix: string): Promise<void> {
  for (const cwd of new Set([rootFor(true), rootFor(false)]))
    for await (const name of glob(`${prefix}??????`, { cwd }))
      await removeTree(join(cwd, name)).catch(() => {})
}
