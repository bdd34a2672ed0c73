// One go at a case: a new dsh home, a new checkout, and one headless turn.
import { constants, cpSync, globSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { dshBin } from '../../scripts/harness/dsh.ts'
import { removeTree } from '../../src/actors/base/files.ts'
import { environmentForGit } from '../../src/actors/process/environment.ts'
import { patchBetween } from '../../src/actors/workspace/objects.ts'
import { rowsFor } from './arms.ts'
import { endingOf } from './ending.ts'
import { writeJson } from './files.ts'
import { startJevRelay } from './jev-relay.ts'
import type { Plan } from './plan.ts'
import { caseFolder, type CaseKey, type CaseResult } from './results.ts'
import { readEntries, totalOf } from './spend.ts'
import type { Task } from './tasks.ts'
import { baseOf, openWorkspace, type Workspace } from './workspace.ts'

export interface Bench {
  out: string
  plan: Plan
  /** The content of dsh's settings.yaml, for other providers. */
  dshSettings: object
  jevKey: string
  signal: AbortSignal
}

/** dsh takes up to five seconds to end its commands. */
const shutdownMs = 10_000

export const templateHome = (out: string): string => join(out, 'home')

export async function attempt(bench: Bench, task: Task, key: CaseKey): Promise<CaseResult> {
  const { out, plan, signal } = bench
  const cwd = caseFolder(out, key)
  const folder = join(cwd, `attempt-${globSync('attempt-*', { cwd }).length + 1}`)
  const [home, log] = [join(folder, 'home'), join(folder, 'dsh.log')]
  const meter = { path: join(folder, 'spend.jsonl'), plan }

  await using workspace = await openWorkspace(baseOf(out, task), task, signal)
  const before = await workspace.snapshot()
  await using jev = key.arm === 'troupe-jev' ? await startJevRelay(meter, bench.jevKey) : undefined
  makeHome(bench, home, rowsFor(key.arm, meter, jev))
  const exit = await execa(process.execPath, [dshBin, '--profile', 'headless', task.prompt], {
    cwd: workspace.root,
    env: environmentFor(home, workspace),
    extendEnv: false,
    stdin: 'ignore',
    all: true,
    reject: false,
    timeout: Math.ceil(plan.maxMinutes * 60_000),
    cancelSignal: signal,
    forceKillAfterDelay: shutdownMs,
  })
  writeFileSync(log, exit.all)
  await removeTree(join(home, 'profiles'))
  signal.throwIfAborted()

  const entries = readEntries(meter.path)
  const end = endingOf(exit, entries, log)
  const after = await workspace.snapshot()
  writeFileSync(join(cwd, 'patch.diff'), await patchBetween(workspace.git, before, after))
  return {
    ...key,
    grader: task.grading ? 'local' : 'swe-bench',
    end,
    seconds: exit.durationMs / 1000,
    spend: totalOf(entries),
    before,
    after,
    resolved: null,
    setAside: [],
  }
}

/** JSON is YAML too. */
function makeHome({ out, plan, dshSettings }: Bench, home: string, rows: object[]): void {
  const profile = join('profiles', 'headless')
  const { provider, model, effort } = plan
  mkdirSync(home, { recursive: true, mode: 0o700 })
  cpSync(join(templateHome(out), profile), join(home, profile), {
    recursive: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  })
  writeJson(join(home, profile, 'cordis.patch.yml'), rows)
  writeJson(join(home, 'settings.yaml'), {
    ...dshSettings,
    'agent-default-model': { provider, model, ...(effort !== 'default' && { reasoningEffort: effort }) },
  })
}

function environmentFor(home: string, { root, path }: Workspace): NodeJS.ProcessEnv {
  const { no_proxy: lower, NO_PROXY: upper } = process.env
  return {
    ...environmentForGit(),
    PATH: path,
    PWD: root,
    DSH_HOME: home,
    DSH_PERMISSION_MODE: 'workspace-write',
    DSH_TELEMETRY_DISABLED: '1',
    // With the key, the local arm would ask Jev too.
    JEV_API_KEY: '',
    no_proxy: [lower ?? upper, '127.0.0.1'].filter(Boolean).join(','),
  }
}
