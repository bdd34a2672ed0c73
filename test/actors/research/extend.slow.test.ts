import { renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { writeFiles } from '../../../scripts/harness/repository.ts'
import { toyRegistration } from '../../../scripts/harness/toy.ts'
import { hang, outcomes, quickRig, setValue } from '../../support/rig.ts'
import { until } from '../../support/scratch.ts'

type Rig = ReturnType<typeof quickRig>

test('a run resumes after its caps were raised', async () => {
  const r = quickRig({ moves: [hang] })
  const { id } = await r.start()
  await until(() => r.tasks.length === 1)
  await r.troupe.controls.pause(id, 'person')
  r.moves[0] = setValue(5)
  const host = r.open({ registration: { repeats: 1, maxConfirmMs: 9e6, maxConfirmRuns: 40, maxRepairs: 5 } })
  expect(outcomes(await r.resume(id, host))).toEqual(['kept'])
})

test.each<[string, (r: Rig) => Rig['troupe'] | void, number, string]>([
  [
    'an edited evaluator',
    (r) => writeFiles(r.root, { [toyRegistration.evaluatorFiles[0]!]: '' }),
    1,
    'has changed',
  ],
  ['another registration', (r) => r.open({ registration: { repeats: 3 } }), 1, 'has changed: repeats'],
  ['no registration', (r) => r.open({ registration: { id: 'other' } }), 1, 'is not registered'],
  ['no repository', (r) => renameSync(r.root, `${r.root}-away`), 1, 'is gone'],
  ['100,000 attempts', () => {}, 100_000, 'above the cap of 100'],
])('an extension with %s is refused, and changes nothing', async (_, spoil, attempts, why) => {
  const r = quickRig()
  const { id } = await r.run()
  const before = r.troupe.catalog.row(id)
  await expect((spoil(r) ?? r.troupe).steering.extend(id, { attempts }, 'person')).rejects.toThrow(why)
  expect(r.troupe.catalog.row(id)).toEqual(before)
})
