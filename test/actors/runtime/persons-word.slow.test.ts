// A person's request stands, whatever comes after it.
import { expect, test } from 'vitest'
import { systemProcessTable } from '../../../src/actors/process/system-table.ts'
import { hang, quickRig } from '../../support/rig.ts'
import { until } from '../../support/scratch.ts'

async function atWork() {
  const table = systemProcessTable()!
  const state = { isBlind: false }
  const list = () => (state.isBlind ? Promise.reject(new Error('No table.')) : table.list())
  const r = quickRig({ moves: [hang], processTable: { list, birthOf: (pid) => table.birthOf(pid) } })
  const { id } = await r.start()
  await until(() => r.tasks.length === 1)
  return { ...r, id, state }
}

test.each(['pause', 'cancel'] as const)('a %s stands when stopping fails', async (verb) => {
  const { id, state, troupe, ...r } = await atWork()
  state.isBlind = true
  await troupe.controls[verb](id, 'person')
  expect(troupe.catalog.summary(id)).toMatchObject({ status: 'failedClosed', stoppedBy: 'person' })
  state.isBlind = false
  await expect(troupe.controls.resume(id, 'model')).rejects.toThrow('only a person')
  r.moves[0] = () => 'Nothing to change.'
  expect((await r.resume(id)).status).toBe(verb === 'cancel' ? 'cancelled' : 'completed')
})

test("a model's pause does not replace a person's cancel that the owner has yet to see", async () => {
  const { id, troupe, open } = await atWork()
  const other = open()
  const asked = [other.controls.cancel(id, 'person'), other.controls.pause(id, 'model')]
  await troupe.serve({ autoResume: () => false, takesQueue: false, onResume() {}, onError() {} })
  await Promise.all(asked)
  expect(troupe.catalog.summary(id)).toMatchObject({ status: 'cancelled', stoppedBy: 'person' })
})
