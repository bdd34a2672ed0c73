import { expect, test } from 'vitest'
import { candidate } from '../../../scripts/harness/toy.ts'
import { quickRig, setValue } from '../../support/rig.ts'
import { until } from '../../support/scratch.ts'

test("a run's final best replaces the one that was applied on the way", async () => {
  const applied = Promise.withResolvers<void>()
  const r = quickRig({ moves: [setValue(8), (hands) => applied.promise.then(() => setValue(4)(hands))] })
  const { id, settled } = await r.start()
  await until(() => r.tasks.length === 2)
  await r.troupe.results.apply(id)
  applied.resolve()
  await settled
  await r.troupe.results.apply(id)
  expect(r.read('candidate.json')).toBe(candidate(4))
})

test('a run that kept nothing has nothing to apply', async () => {
  const r = quickRig({ moves: [setValue(20)] })
  await expect(r.troupe.results.apply((await r.run()).id)).rejects.toThrow('has kept nothing')
})
