// Interrupts each scenario at every one of its points.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { z } from 'zod'
import { Host } from './host.ts'
import { actions, isMishap, scenarioNames } from './scenario.ts'
import { Trials } from './trials.ts'

const { values: options } = parseArgs({
  options: {
    scenario: { type: 'string', multiple: true, default: [...scenarioNames] },
    action: { type: 'string', multiple: true, default: ['crash', 'pause', 'cancel'] },
    point: { type: 'string', default: '' },
    every: { type: 'string', default: '1' },
    'without-save': { type: 'boolean', default: false },
  },
})
const stride = z.coerce.number().int().min(1).parse(options.every)
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-campaign-')))
const host = await Host.build(scratch, { skipsSave: options['without-save'] })

for (const scenario of z.array(z.enum(scenarioNames)).parse(options.scenario)) {
  const trials = await Trials.prepare(host, scratch, scenario)
  const { outcome, started } = trials.unbroken
  const points = trials.unbroken.points.filter(
    ({ name }, index) => name.includes(options.point) && index % stride === 0,
  )
  console.log(`${scenario}, unbroken: ${JSON.stringify({ ...outcome, started })}`)

  for (const action of z.array(z.enum(actions)).parse(options.action)) {
    // A turn does not wait: it stands aside.
    if (scenario === 'turn' && isMishap(action)) continue
    const began = performance.now()
    const tally = { reached: 0, failed: 0 }
    for (const { name } of points) {
      const { wasReached, faults } = await trials.try(action, name)
      tally.reached += Number(wasReached)
      tally.failed += Number(faults.length > 0)
      for (const fault of faults) console.log(`  ${action} at "${name}": ${fault}`)
    }
    const seconds = Math.round((performance.now() - began) / 1000)
    console.log(
      `${scenario}, ${action}: ${points.length} of ${trials.unbroken.points.length} points tried, ${tally.reached} reached, ${tally.failed} failed, ${seconds} s`,
    )
    if (tally.failed > 0) process.exitCode = 1
  }
  // The disk may be a small one.
  rmSync(trials.folder, { recursive: true, force: true })
}
await host.stop()
rmSync(scratch, { recursive: true, force: true })
