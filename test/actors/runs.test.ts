import { expect, test, vi } from 'vitest'
import { toyRegistration } from '../../scripts/harness/toy.ts'
import { english } from '../../src/machines/base/message.ts'
import { quickRig } from '../support/rig.ts'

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
