import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { execaSync } from 'execa'
import { configure, dsh, install, installedCli, pack } from '../scripts/harness/dsh.ts'
import type { Files } from '../scripts/harness/repository.ts'
import { call, say, startScriptedModel, type Script } from '../scripts/harness/scripted-model.ts'
import type { RunReport } from '../src/actors/runs/catalog.ts'
import type { ResearchDetails } from '../src/actors/workflows/research/details.ts'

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

export interface Research {
  root: string
  config: object
  request: object
  proposer: Script
  env?: Record<string, string>
}

/** One research run in a headless dsh. Returns its report. */
export async function runResearch(
  { home }: Bench,
  { root, config, request, proposer, env }: Research,
): Promise<RunReport & ResearchDetails> {
  const model = await startScriptedModel((asked) => {
    if (asked.isChild) return proposer(asked)
    return asked.step === 0
      ? call('autoresearch', { ...request, mode: 'foreground' })
      : say(asked.toolResults.join())
  })
  await configure(home, 'headless', { research: config })
  const { all } = await dsh(['--profile', 'headless', 'Research.'], {
    home,
    cwd: root,
    model: model.url,
    env,
  })
  model.close()
  const id = /^Run (\S+) is completed/m.exec(all)?.[1]
  if (id === undefined) throw new Error(`The run did not complete:\n${all}`)
  const { stdout } = execaSync(process.execPath, [installedCli(home, 'headless'), 'show', id, '--json'], {
    env: { DSH_HOME: home },
  })
  return JSON.parse(stdout) as RunReport & ResearchDetails
}
