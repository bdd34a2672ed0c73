import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { execaSync } from 'execa'
import { install, pack } from '../test/support/dsh.ts'
import type { Files } from '../test/support/repository.ts'

export interface Bench {
  folder: string
  home: string
  [Symbol.dispose](): void
}

/** A scratch folder with a dsh home that has the packed plugin. */
export async function prepareBench(): Promise<Bench> {
  const folder = mkdtempSync(join(tmpdir(), 'troupe-bench-'))
  const home = join(folder, 'home')
  await install(home, 'headless', await pack(folder))
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, ${execaSync('git', ['--version']).stdout}`,
  )
  return { folder, home, [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }) }
}

export function fillerFiles(count: number): Files {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `src/${index % 100}/file-${index}.js`,
      `export const value = ${index}\n`.repeat(40),
    ]),
  )
}

/** A git that counts how often it is started. */
export function countingGit(folder: string): { executable: string; count: () => number } {
  const [executable, tally] = [join(folder, 'counting-git'), join(folder, 'git-tally')]
  rmSync(tally, { force: true })
  writeFileSync(executable, `#!/bin/sh\nprintf x >> '${tally}'\nexec git "$@"\n`)
  chmodSync(executable, 0o755)
  return { executable, count: () => (existsSync(tally) ? readFileSync(tally).length : 0) }
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN
}
