import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'
import { parse } from 'yaml'
import { readEntries, totalOf, type Meter } from '../../bench/live/spend.ts'
import { dsh, install, pack } from '../../scripts/harness/dsh.ts'
import { count, dollars } from '../../src/machines/base/amounts.ts'
import { scratchRoot } from '../support/scratch.ts'
import { costCap, requireKey } from './settings.ts'

/** It bounds a run whose provider reports no usage. */
const maxRequests = 300

/** Installs the plugin once, and opens the one record of spend that every case adds to. */
export default async function setup(project: TestProject) {
  requireKey()
  const plan = { effort: 'default', prices: {}, maxUsd: costCap(), maxRequests }
  // Not in /tmp, where dsh's sandbox would let an agent rewrite the record.
  const folder = mkdtempSync(join(scratchRoot, 'troupe-live-'))
  const [home, meter] = [join(folder, 'home'), { path: join(folder, 'spend.jsonl'), plan }]
  await install(home, 'headless', await pack(folder))
  project.provide('live', { home, meter, model: await defaultModel(home) })
  return () => {
    console.log(spendReport(meter))
    rmSync(folder, { recursive: true, force: true })
  }
}

async function defaultModel(home: string): Promise<string> {
  const { stdout } = await dsh(['--profile', 'headless', '--dump-config'], { home, cwd: home })
  // The parser would warn of dsh's own tags.
  const rows = parse(stdout, { logLevel: 'error' })
  return rows.find(({ id }: any) => id === 'agent-default-model').config.model
}

function spendReport({ path, plan }: Meter) {
  const { usd, requests, estimatedRequests } = totalOf(readEntries(path))
  const estimates = estimatedRequests > 0 ? ` The cost of ${estimatedRequests} of them is an estimate.` : ''
  return `Spent ${dollars(usd)} on ${count(requests, 'request')}. The cap was ${dollars(plan.maxUsd)}.${estimates}`
}

declare module 'vitest' {
  interface ProvidedContext {
    live: { home: string; meter: Meter; model: string }
  }
}
