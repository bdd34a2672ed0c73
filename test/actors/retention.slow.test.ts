import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { hang, quickRig, setValue } from '../support/rig.ts'
import { until } from '../support/scratch.ts'

type Rig = ReturnType<typeof quickRig>

afterEach(() => vi.useRealTimers())

function pruneAfter(days: number, r: Rig, host = r.troupe) {
  vi.setSystemTime(Date.now() + days * 86_400_000)
  return host.retention.prune()
}

/** Whether it has its logs, and whether it has its refs. */
const holdings = (r: Rig, id: string) => [
  existsSync(join(r.dataPath, 'logs', id)),
  r.git('for-each-ref', `refs/troupe/${id}`) !== '',
]
const [whole, pruned] = [
  [true, true],
  [false, false],
]

test('an applied run loses its logs and refs with age, and keeps its record and its branch', async () => {
  const r = quickRig()
  const { id, attempts } = await r.run()
  await r.troupe.results.apply(id)
  await pruneAfter(29, r)
  expect(holdings(r, id)).toEqual(whole)
  await pruneAfter(2, r)
  expect(holdings(r, id)).toEqual(pruned)

  expect(await r.troupe.catalog.report(id)).toMatchObject({ status: 'completed', attempts })
  expect(r.git('show', 'autoresearch/toy-1:candidate.json')).toContain('5')
  await expect(r.troupe.results.diff(id)).rejects.toThrow(/pruned[^]*retention\.days/)
  await expect(r.troupe.results.undo(id)).rejects.toThrow('pruned')
  await expect(r.troupe.steering.extend(id, { attempts: 1 }, 'person')).rejects.toThrow('pruned')
  await r.troupe.results.discard(id)
  expect(r.troupe.catalog.list()).toEqual([])
})

test.each<[string, (r: Rig, id: string) => Promise<unknown>]>([
  ['was never applied', async () => {}],
  ['was taken back', (r, id) => r.troupe.results.apply(id).then(() => r.troupe.results.undo(id))],
  [
    'is newer than the one applied',
    async (r, id) => {
      await r.troupe.results.apply(id)
      r.moves.push(setValue(4))
      await r.troupe.steering.extend(id, { attempts: 1 }, 'person')
      expect(await r.resume(id)).toMatchObject({ status: 'completed', kept: [1, 2] })
    },
  ],
  [
    'was being applied at a crash',
    async (r, id) => {
      await r.troupe.results.apply(id)
      r.troupe.store.applies.save(id, { ...r.troupe.store.applies.get(id)!, state: 'writing' })
    },
  ],
])('a result that %s is never pruned', async (_, history) => {
  const r = quickRig({ retention: { maxLogBytes: 1 } })
  const { id } = await r.run()
  await history(r, id)
  await pruneAfter(1000, r)
  expect(holdings(r, id)).toEqual(whole)
  expect((await r.troupe.results.diff(id)).toString()).toContain('candidate.json')
})

test("a match keeps its contestants' work until one is applied, winner or not", async () => {
  const r = quickRig({ players: { one: setValue(5), two: () => 'I changed nothing.' } })
  const checks = [{ command: 'false', weight: 1 }]
  const request = { objective: 'Do it', contestants: [{ model: 'one' }, { model: 'two' }], checks }
  const { id, settled } = await r.troupe.start('arena', request, r.caller)
  await settled
  await pruneAfter(1000, r)
  expect(holdings(r, id)).toEqual(whole)

  await r.troupe.results.apply(id, { name: 'c1' })
  await pruneAfter(29, r)
  expect(holdings(r, id)).toEqual(whole)
  await pruneAfter(2, r)
  expect(holdings(r, id)).toEqual(pruned)
})

test('a paused run is never pruned, though it has kept nothing', async () => {
  const r = quickRig({ moves: [hang] })
  const { id } = await r.start()
  await until(() => r.tasks.length === 1)
  await r.troupe.controls.pause(id, 'person')
  await pruneAfter(1000, r)
  expect(holdings(r, id)).toEqual(whole)
})

test('over the size limit, the oldest go first, but none on the day that it ended', async () => {
  const r = quickRig({ moves: [setValue(20)], retention: { maxLogBytes: 25_000 } })
  const ids: string[] = []
  for (const run_tag of ['old', 'middle', 'new']) {
    const { id, logs } = await r.run({ run_tag })
    writeFileSync(join(logs, 'long.log'), Buffer.alloc(10_000))
    ids.push(id)
  }
  await pruneAfter(0, r)
  expect(ids.map((id) => holdings(r, id))).toEqual([whole, whole, whole])
  await pruneAfter(2, r)
  expect(ids.map((id) => holdings(r, id))).toEqual([pruned, whole, whole])
})

test('the refs of a repository that was away go once it is back', async () => {
  const r = quickRig({ moves: [setValue(20)] })
  const { id } = await r.run()
  renameSync(r.root, `${r.root}-away`)
  await pruneAfter(31, r)
  renameSync(`${r.root}-away`, r.root)
  expect(holdings(r, id)).toEqual([false, true])
  await pruneAfter(0, r, r.open({ retention: { days: 365 } }))
  expect(holdings(r, id)).toEqual(pruned)
})

test('a host prunes by itself, and clears the scratch folders of old crashes', async () => {
  const r = quickRig({ moves: [setValue(20)] })
  const { id } = await r.run()
  mkdirSync(join(r.dataPath, 'scratch', 'scratch-left'))
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], now: Date.now() + 31 * 86_400_000 })
  const onError = vi.fn()
  await r.troupe.serve({ autoResume: () => false, takesQueue: false, onResume: () => {}, onError })
  vi.advanceTimersByTime(60_000)
  await until(() => existsSync(join(r.dataPath, 'last-pruned')))
  expect(holdings(r, id)).toEqual(pruned)
  expect(readdirSync(join(r.dataPath, 'scratch'))).toEqual([])
  expect(onError).not.toHaveBeenCalled()
})
