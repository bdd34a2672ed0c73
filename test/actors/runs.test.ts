import { expect, test, vi } from 'vitest'
import { toyRegistration } from '../../scripts/harness/toy.ts'
import { english } from '../../src/machines/base/message.ts'
import { quickRig, setValue } from '../support/rig.ts'

test("a run's reason keeps its code in the database, and is English for scripts", async () => {
  const r = quickRig()
  const { id, reason } = await r.run()
  const stored = (await r.open().catalog.codedReport(id)).reason!
  expect([typeof stored, english(stored)]).toEqual(['object', reason])
})

test('a trial that a kill left behind is in no list, and a later trial removes it', async () => {
  const { troupe, caller } = quickRig()
  const tryIt = () => troupe.check(toyRegistration.id, caller, new AbortController().signal)
  vi.spyOn(troupe.results, 'discard').mockRejectedValueOnce(new Error('killed'))
  await expect(tryIt()).rejects.toThrow('killed')
  expect([troupe.store.runs.trials().length, troupe.store.runs.newestFirst()]).toEqual([1, []])

  troupe.store.db.run('UPDATE runs SET updated_at = 0')
  await tryIt()
  expect(troupe.store.runs.trials()).toEqual([])
})

test('an apply is refused if the result is no longer the one that was shown', async () => {
  const r = quickRig({ moves: [setValue(6), setValue(5)] })
  const { id, attempts } = await r.run()
  const [first, second] = attempts.map(({ commit }) => commit!)
  await expect(r.troupe.results.apply(id, { expected: first })).rejects.toThrow('has a newer result')
  expect(await r.troupe.results.apply(id, { expected: second })).toEqual(['candidate.json'])
})
