// The page in a real Chromium, on a run of 1,000 attempts whose result is a 5 MB diff. One attempt is
// really made, and the rest are copies of its records.
import { join } from 'node:path'
import { launchChromium } from '../scripts/harness/chromium.ts'
import { dsh, install, webUrlOf } from '../scripts/harness/dsh.ts'
import { createRepository } from '../scripts/harness/repository.ts'
import { bash, say } from '../scripts/harness/scripted-model.ts'
import { toyFiles, toyRegistration, toyRequest } from '../scripts/harness/toy.ts'
import { openDataFolder } from '../src/actors/base/data-folder.ts'
import { openStore } from '../src/actors/store/store.ts'
import { present } from '../src/machines/base/present.ts'
import { prepareBench, runResearch } from './support.ts'

using bench = await prepareBench()
const root = createRepository(join(bench.folder, 'repo'), toyFiles)
const edit = bash(`echo '{"value": 4}' > candidate.json; seq -f 'line %043.0f' 1 105000 > big.txt`)
const { id } = await runResearch(bench, {
  root,
  config: { evaluatorRegistrations: [toyRegistration] },
  request: { ...toyRequest, mutable_globs: ['candidate.json', 'big.txt'], max_experiments: 1 },
  proposer: ({ step }) => (step === 0 ? edit : say('A long hypothesis. '.repeat(200))),
})

const store = openStore(openDataFolder(join(bench.home, 'troupe')).database)
const first = present(store.attempts.get(id, 1))
const moves = store.transitions.between({ runId: id }, { actor: 'attempt-1' }, 100)
store.db.transaction(() => {
  for (let number = 2; number <= 1000; number++) {
    store.attempts.add(id, {
      ...first,
      number,
      outcome: 'rejected',
      metric: 1 + (number % 7),
      tree: null,
      providerFailed: false,
    })
    store.transitions.add(
      { runId: id },
      moves.map((move) => ({ ...move, actor: `attempt-${number}` })),
    )
  }
})
store.db.close()

await install(bench.home, 'web', join(bench.folder, 'dsh-troupe.tgz'))
const host = dsh(['--profile', 'web', '--no-open', '--host', '127.0.0.1', '--port', '0'], {
  home: bench.home,
  cwd: root,
})
const browser = await launchChromium()
try {
  const page = await browser.newPage({ locale: 'en-US' })
  const press = (name: string | RegExp): Promise<void> =>
    page.getByRole('button', { name, exact: true }).first().click()
  await page.goto(await webUrlOf(host), { waitUntil: 'domcontentloaded' })
  await press('Continue')
  await press('Troupe')
  await page.evaluate(
    "window.stalls = []; new PerformanceObserver((list) => stalls.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' })",
  )

  const steps: [string, string | RegExp, string][] = [
    ['open the run', toyRequest.objective, '.tr-metric circle'],
    ['open the diff', 'Changes', 'text=Lines 1–500'],
    ['turn its page', 'Next', 'text=Lines 501–1000'],
    ['open the statecharts', 'Statecharts', '.tr-diagram svg'],
  ]
  const rows = []
  for (const [step, button, shown] of steps) {
    const start = performance.now()
    await press(button)
    await page.waitForSelector(shown)
    const ms = Math.round(performance.now() - start)
    await page.waitForTimeout(2500)
    rows.push({
      step,
      ms,
      'longest task, if over 50 ms': await page.evaluate<number>('Math.max(0, ...stalls.splice(0))'),
    })
  }
  console.table(rows)
} finally {
  await browser.close()
  host.kill()
  await host
}
