import { expect, test } from 'vitest'
import { hang, outcomes, quickRig, setValue } from '../../support/rig.ts'
import { until } from '../../support/scratch.ts'

/** Each attempt takes 100 tokens, which cost a dollar. */
const priced = { prices: { one: { input: 10_000, output: 10_000 } }, registration: { repeats: 1 } }
const moves = () => [9, 20, 8, 21, 22, 7, 6].map(setValue)

test.each([
  [{ max_usd: 1.5 }, 2],
  [{ max_tokens: 300 }, 3],
  [{ patience: 2 }, 5],
  [{ target: 5 }, 3],
  [{ max_experiments: 4 }, 4],
])('%o ends the run after %i attempts, and the result says so', async (budget, attempts) => {
  const run = await quickRig({ ...priced, moves: moves() }).run(budget)
  expect(run).toMatchObject({ status: 'completed', limit: Object.keys(budget)[0], spend: { usd: attempts } })
})

test.each([
  [{ max_usd: 1, models: ['one', 'new'] }, 'scripted/new has no known price'],
  [{ max_tokens: 1e9 }, 'raise maxRunTokens'],
  [{ max_minutes: 1441 }, 'above the cap of 1440'],
  [{ parallel: 9 }, 'research.maxParallel'],
  [{ models: [{ model: 'a', provider: 'nowhere' }] }, 'no provider "nowhere"'],
])('%j is refused', (request, cause) => expect(quickRig(priced).start(request)).rejects.toThrow(cause))

test('a finished run is extended, with fresh patience, and its branch grows', async () => {
  const r = quickRig({ ...priced, moves: moves() })
  const { id } = await r.run({ patience: 1 })
  const tip = r.git('rev-parse', 'autoresearch/toy-1')
  await r.troupe.steering.extend(id, { attempts: 3 }, 'model')
  const run = await r.resume(id)
  expect(outcomes(run)).toEqual(['kept', 'rejected', 'kept', 'rejected'])
  expect(run).toMatchObject({ limit: 'patience', maxExperiments: 5, best: 5, branchNote: null })
  expect(r.git('rev-parse', 'autoresearch/toy-1^')).toBe(tip)
  expect(r.worktrees()).toEqual([])
})

test('an extension drops a target that was met, and leaves a branch that is checked out', async () => {
  const r = quickRig({ ...priced, moves: [setValue(9), setValue(8)] })
  const { id } = await r.run({ target: 6 })
  r.git('checkout', '--quiet', 'autoresearch/toy-1')
  await r.troupe.steering.extend(id, { attempts: 1 }, 'person')
  expect(await r.resume(id)).toMatchObject({
    best: 5,
    branchNote: expect.stringContaining('lacks the latest changes'),
  })
  expect(r.git('status', '--porcelain')).toBe('')
})

test('an extension cannot pass a budget, a cap, a cancel or another run', async () => {
  const r = quickRig({ ...priced, moves: [setValue(9), hang] })
  const { id } = await r.run({ max_usd: 1 })
  const extend = (run: string, extension: object, by: 'model' | 'person') =>
    r.troupe.steering.extend(run, { attempts: 1, ...extension }, by)
  await expect(extend(id, {}, 'person')).rejects.toThrow(`troupe extend ${id} 1 --max-usd <total>`)
  await expect(extend(id, { attempts: 100 }, 'model')).rejects.toThrow('above the cap of 100')
  await expect(r.troupe.steering.guide(id, 'Hurry.')).rejects.toThrow('Extend it first')

  const other = await r.start({ run_tag: 'other' })
  await until(() => r.tasks.length === 3)
  await expect(extend(id, { max_usd: 5 }, 'person')).rejects.toThrow(`active research run: ${other.id}`)
  await expect(extend(other.id, {}, 'person')).rejects.toThrow('not finished')
  await r.troupe.controls.cancel(other.id, 'person')
  await expect(extend(other.id, {}, 'model')).rejects.toThrow('only a person can extend it')

  r.moves[1] = setValue(8)
  await extend(id, { max_usd: 5 }, 'person')
  expect(await r.resume(id)).toMatchObject({ best: 5, limit: 'max_experiments' })
})

test('an extension counts every attempt that was cut off, since all of them go on', async () => {
  const r = quickRig({ ...priced, moves: [hang, hang, hang] })
  const { id } = await r.start({ parallel: 3 })
  await until(() => r.tasks.length === 3)
  await r.troupe.controls.cancel(id, 'person')
  r.moves.fill(() => 'No edit')
  await r.troupe.steering.extend(id, { attempts: 1 }, 'person')
  const run = await r.resume(id)
  expect([run.attempts.length, run.maxExperiments]).toEqual([3, 3])
})

test('an extension with no new budget leaves the stored one, for a resume to match', async () => {
  const r = quickRig(priced)
  const { id } = await r.run({ max_usd: 5 })
  await r.troupe.steering.extend(id, { attempts: 1, max_usd: undefined, max_tokens: 900 }, 'person')
  expect(JSON.parse(r.troupe.catalog.row(id).spec).arguments).toMatchObject({ max_usd: 5, max_tokens: 900 })
})

test("an extension is an event of the run's chart, and leaves the run paused", async () => {
  const r = quickRig({ registration: { repeats: 1 } })
  const { id } = await r.run()
  await r.troupe.steering.extend(id, { attempts: 2 }, 'person')
  expect(r.troupe.store.transitions.latest({ runId: id })[0]).toMatchObject({
    event: 'EXTEND',
    value: 'paused',
  })
  expect(await r.troupe.catalog.report(id)).toMatchObject({
    status: 'paused',
    stoppedBy: 'person',
    reason: 'It was extended by 2 attempts.',
    maxExperiments: 3,
  })
})

test('an extension that the chart cannot take changes nothing', async () => {
  const r = quickRig({ registration: { repeats: 1 } })
  const { id } = await r.run()
  r.troupe.store.runs.saveSnapshot(id, { snapshot: '{}', chartVersion: 99 })
  const before = r.troupe.catalog.row(id)
  await expect(r.troupe.steering.extend(id, { attempts: 1 }, 'person')).rejects.toThrow('a newer Troupe')
  expect(r.troupe.catalog.row(id)).toEqual(before)
})
