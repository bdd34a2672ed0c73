// A seeded slice of bench/campaign, which tries every point. CAMPAIGN_SEED picks another.
import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { Host } from '../bench/campaign/host.ts'
import { scenarioNames, type ScenarioName } from '../bench/campaign/scenario.ts'
import { draw } from '../scripts/harness/seeded.ts'
import { Trials } from '../bench/campaign/trials.ts'
import { scratchFolder, scratchRoot } from './support/scratch.ts'

const seed = process.env.CAMPAIGN_SEED ?? '1'
const actions = ['crash', 'pause', 'cancel'] as const

const scratch = mkdtempSync(join(scratchRoot, 'troupe-campaign-'))
const host = await Host.build(scratch)
afterAll(async () => {
  await host.stop()
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 })
})

/** Each scenario is run unbroken only once. */
const prepared: Partial<Record<ScenarioName, Promise<Trials>>> = {}
const trialsOf = (scenario: ScenarioName) => (prepared[scenario] ??= Trials.prepare(host, scratch, scenario))

// It finds leftover processes through /proc.
const onLinux = test.runIf(process.platform === 'linux')

onLinux.each(scenarioNames)('%s withstands a crash, a pause and a cancel', async (scenario) => {
  const trials = await trialsOf(scenario)
  const names = trials.unbroken.points.map(({ name }) => name)
  let reached = 0
  for (const [index, action] of actions.entries()) {
    const rank = (name: string) => draw(seed, `${index} ${name}`)
    const point = names.toSorted((a, b) => rank(a) - rank(b))[0]!
    const { wasReached, faults } = await trials.try(action, point)
    expect(faults, `${action} at "${point}"`).toEqual([])
    reached += Number(wasReached)
  }
  expect(reached).toBeGreaterThan(0)
})

onLinux.each([
  ['research', 'outage', 'amid an edit #1'],
  ['match', 'lock', 'after an effect of c2 #1'],
  ['compare', 'suspend', 'command started #2'],
] as const)('%s carries on by itself after the mishap "%s"', async (scenario, mishap, point) => {
  expect(await (await trialsOf(scenario)).try(mishap, point)).toEqual({ wasReached: true, faults: [] })
})

onLinux('no agent starts after a pause that came while its worktree was being made', async () => {
  const trial = await (await trialsOf('research')).try('pause', 'wrote worktrees #4')
  expect(trial).toEqual({ wasReached: true, faults: [] })
})

onLinux("the baseline's gates are not run again once it has been measured", async () => {
  const trial = await (await trialsOf('gated')).try('crash', 'wrote research_runs #1')
  expect(trial).toEqual({ wasReached: true, faults: [] })
})

onLinux('without the saves before work, a crash pays for the advisor twice', async () => {
  const folder = scratchFolder()
  const faulty = await Host.build(folder, { skipsSave: true })
  onTestFinished(() => faulty.stop())
  const { faults } = await (await Trials.prepare(faulty, folder, 'turn')).try('crash', 'amid a consult #1')
  expect(faults).toEqual([expect.stringMatching(/after the restore is .*"consults":1.*"consults":0/)])
})
