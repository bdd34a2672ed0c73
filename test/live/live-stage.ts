// A dsh home and a repository, with the caller's own model behind the meter.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, inject, onTestFailed, onTestFinished } from 'vitest'
import { meterRows } from '../../bench/live/arms.ts'
import { readEntries } from '../../bench/live/spend.ts'
import { configure, dsh, dshEnvironment, installedCli } from '../../scripts/harness/dsh.ts'
import { createRepository, type Files } from '../../scripts/harness/repository.ts'
import { copyProfile } from '../e2e/template-home.ts'
import { scratchFolder } from '../support/scratch.ts'

/** A request that is under way can pass the cap, and dsh would let it write 256,000 tokens. */
const maxTokens = 16_000

/** Why the meter has refused a request, in this case or an earlier one. */
function whyStopped() {
  const { path, plan } = inject('live').meter
  const refused = readEntries(path).find(({ refusal }) => refusal !== undefined)
  if (refused?.refusal === undefined) return undefined
  return {
    'max-usd': `The live tests have reached their cap of $${plan.maxUsd}.\nSet LIVE_MAX_USD to allow more.`,
    'max-requests': `The live tests have made ${plan.maxRequests} requests.\nLook for an agent that repeats itself.`,
    'no-price': `${refused.model} has no known price, so its spend cannot be capped.\nAdd it to src/machines/base/prices.ts.`,
  }[refused.refusal]
}

function requireAllowance() {
  const reason = whyStopped()
  if (reason !== undefined) throw new Error(reason)
}

export async function liveStage(files: Files, config: object = {}) {
  requireAllowance()
  const live = inject('live')
  const scratch = scratchFolder()
  const home = join(scratch, 'home')
  const root = createRepository(join(scratch, 'repo'), files)
  copyProfile(live.home, home, 'headless')
  await configure(home, 'headless', config, meterRows(live.meter))
  writeFileSync(join(home, 'settings.yaml'), JSON.stringify({ 'llm-deepseek': { maxTokens } }))

  async function json(...args: string[]) {
    const cli = [installedCli(home, 'headless'), ...args, '--json']
    return JSON.parse((await execa(process.execPath, cli, { env: dshEnvironment({ home }) })).stdout)
  }

  return {
    root,
    json,

    /** One turn of the root agent, with every run that it starts. */
    async ask(task: string) {
      // Jev is billed past the meter, and a real agent must stay in its sandbox.
      const env = { JEV_API_KEY: '', DSH_PERMISSION_MODE: 'workspace-write' }
      const host = dsh(['--profile', 'headless', task], { home, cwd: root, model: 'own', env })
      // Left alone, a run would go on trying after the meter has begun to refuse.
      const watch = setInterval(() => {
        if (whyStopped() === undefined) return
        clearInterval(watch)
        host.kill('SIGTERM')
      }, 250)
      onTestFailed(async () => console.log(`dsh printed:\n${(await host).all}`))
      onTestFinished(async () => {
        clearInterval(watch)
        host.kill('SIGTERM')
        await host
      })
      const { exitCode } = await host
      requireAllowance()
      expect(exitCode, "dsh's exit code").toBe(0)
    },

    async latestRun() {
      const [latest] = await json('runs')
      expect(latest, 'The agent started no run.').toBeDefined()
      return json('show', latest.id)
    },
  }
}
