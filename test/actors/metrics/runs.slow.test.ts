import { expect, test } from 'vitest'
import { outcomes, quickRig, type Move } from '../../support/rig.ts'

const prints =
  (text: string): Move =>
  ({ write }) =>
    write({ 'candidate.json': text })
const script = (line: string) => ({ command: 'sh', args: ['-c', line], evaluatorFiles: [] })

test("a run's values are all in its first unit, so a smaller number of a larger unit is no gain", async () => {
  const r = quickRig({
    files: { 'candidate.json': 'took 900 ms' },
    registration: { ...script('cat candidate.json'), metricName: 'took', metricParserVersion: 'auto-v1' },
    moves: ['took 1.2 s', 'took 5', 'lookup took 1 ms', 'took 2500 us'].map(prints),
  })
  const run = await r.run()
  expect(outcomes(run)).toEqual(['rejected', 'failed', 'failed', 'kept'])
  expect(run).toMatchObject({ unit: 'ms', baseline: 900, best: 2.5, verdict: 'improved' })
})

test('a result file is never stale, whether a cache or the candidate holds it', async () => {
  const r = quickRig({
    files: { 'candidate.json': '{"a": [{"n": 9}]}', '.gitignore': 'out' },
    registration: {
      ...script('grep -q skip candidate.json || { mkdir -p out; cp candidate.json out/result.json; }'),
      metricFile: 'out/result.json',
      metricPath: 'a[0].n',
    },
    workspace: { caches: ['out'] },
    moves: ['{"a": [{"n": 4}]}', 'skip'].map(prints),
  })
  const run = await r.run()
  expect([run.best, run.attempts[1]!.reason]).toEqual([
    4,
    expect.stringContaining('did not write out/result.json'),
  ])
})
