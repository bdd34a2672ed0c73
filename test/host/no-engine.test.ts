import { expect, onTestFinished, test, vi } from 'vitest'
import { privateCompaction } from '../../src/host/compat/compaction.ts'
import { fakeAgent, fakeHost } from './fake-host.ts'

const engine = '@deepseek-ai/dsh-compaction-basic'

test('without the compaction package, only context replacement is off', async () => {
  vi.doMock(engine, () => {
    throw new Error('No such package.')
  })
  onTestFinished(() => vi.doUnmock(engine))
  const { ctx, cwd, record, warnings } = await fakeHost()
  expect(record.features.filter(({ isOn }) => !isOn)).toMatchObject([{ name: 'context replacement' }])
  expect(warnings()).toEqual([expect.stringContaining('dsh compacts by itself')])
  const compacting = privateCompaction(ctx)(
    fakeAgent(cwd),
    [1, 2],
    (native) => native(),
    new AbortController().signal,
  )
  await expect(compacting).rejects.toThrow('no compaction engine')
})
