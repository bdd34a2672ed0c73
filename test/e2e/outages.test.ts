import { expect, test } from 'vitest'
import { bash } from '../../scripts/harness/scripted-model.ts'
import { until } from '../support/scratch.ts'
import { browse } from './browser.ts'
import { proposes, research, runIdIn, stage, summary } from './stage.ts'

const once = { registration: { repeats: 1 } }

test('a run waits through 429 and 500, says why, and another host takes it over when its own is killed', async () => {
  const failedAt: number[] = []
  let isDown = true
  const s = await stage({
    ...once,
    profiles: ['web', 'headless'],
    child(request) {
      if (request.step === 0 || !isDown) return proposes(5)(request)
      return failedAt.push(performance.now()) === 1
        ? { status: 429, error: 'Slow down.', headers: { 'retry-after': '3' } }
        : { status: 500, error: 'Out of order.' }
    },
  })
  const web = await s.web()
  const owner = s.startHeadless([research({ max_experiments: 1 })])
  await until(() => failedAt.length === 2)
  expect(failedAt[1]! - failedAt[0]!).toBeGreaterThan(2900)
  const { id } = await s.latest()
  expect((await s.cli('show', id)).stdout).toMatch(/waitingForProvider[^]*Out of order/)
  const { sees } = await browse(`${web.url}/#troupe/${id}`)
  await sees(/Waiting for the provider: .*Out of order/)

  owner.kill('SIGKILL')
  await owner
  isDown = false
  expect(summary(await s.reaches(id, 'completed'))).toEqual(['kept 2'])
})

test("a refused key pauses the run after one request, with the provider's message", async () => {
  const s = await stage({ ...once, child: () => ({ status: 401, error: 'That key is not valid.' }) })
  const { results } = await s.headless([research({ max_experiments: 1, mode: 'foreground' })])
  expect(results[0]).toMatch(/is paused[^]*That key is not valid/)
  expect([s.childRequests().length, (await s.show(runIdIn(results[0]))).attempts]).toEqual([1, []])
})

test('with a typo in the config dsh works, and the tools, the doctors and the page say what is wrong', async () => {
  const s = await stage({ profiles: ['web'], research: { maxExperimnets: 3 } })
  const web = await s.web()
  expect(await web.ask([research(), bash('echo still works')])).toEqual([
    expect.stringContaining('maxExperimnets'),
    expect.stringContaining('still works'),
  ])
  expect((await web.command('/troupe doctor')).text).toContain('maxExperimnets')
  expect((await s.cli('doctor')).stdout).toContain('maxExperimnets')
  await (await browse(`${web.url}/#troupe`)).sees(/maxExperimnets/)

  await s.reconfigure({ research: {} })
  await until(async () => (await web.command('/troupe runs'))?.kind === 'success')
})
