import { join } from 'node:path'
import { expect, test } from 'vitest'
import { noisyJudge } from '../../../scripts/harness/toy.ts'
import { fullReport } from '../../../src/host/render/report.ts'
import { hang, outcomes, rig, setValue, type Move, type RigOptions } from '../../support/rig.ts'
import { linesOf, scratchFolder, until } from '../../support/scratch.ts'

function noisyRig(options: RigOptions, extra = '') {
  const log = join(scratchFolder(), 'runs')
  const registration = { maxConfirmRuns: 12, ...options.registration }
  return { log, ...rig({ ...options, registration, files: { 'judge.mjs': noisyJudge(log, extra) } }) }
}

const noOp =
  (spaces: number): Move =>
  ({ write }) =>
    write({ 'candidate.json': `{ "value": 10 }${' '.repeat(spaces)}` })

test('a real gain is confirmed and called improved, and no-ops are not kept', async () => {
  const run = await noisyRig({ moves: [noOp(1), noOp(2), noOp(3), setValue(4)] }).run()
  expect(outcomes(run)).toEqual(['rejected', 'rejected', 'rejected', 'kept'])
  expect(run).toMatchObject({
    noisy: true,
    verdict: 'improved',
    comparison: { pairs: 4, estimate: { gain: expect.closeTo(6, 0) } },
  })
  expect(await fullReport(run)).toMatch(
    /Verdict: improved\. In 4 fresh pairs of measurements the gain is [\d.]+, with a 95% interval of [345]/,
  )
})

test('a keep that the fresh comparison does not bear out is no gain', async () => {
  const run = await noisyRig({ moves: [setValue(-4)] }, 'if (value < 0 && run < 9) distance -= 50').run()
  expect(run).toMatchObject({ kept: [1], verdict: 'noGainShown' })
  expect(await fullReport(run)).toContain('Verdict: no gain was shown.')
})

test('a lucky value does not meet the target, and a confirmed one does', async () => {
  const run = await noisyRig({ moves: [setValue(5), setValue(3), hang] }).run({ target: 2.05 })
  expect(run).toMatchObject({ limit: 'target', kept: [1, 2] })
})

test('the time limit still leaves a verdict, and a cancel leaves the run unverified', async () => {
  const timed = noisyRig({ moves: [setValue(4), hang] })
  const first = await timed.start()
  await until(() => timed.tasks.length === 2)
  await timed.troupe.controls.pause(first.id, 'person')
  timed.troupe.store.runs.addActiveTime(first.id, 86_400_000)
  expect(await timed.resume(first.id)).toMatchObject({ limit: 'max_minutes', verdict: 'improved' })

  const { id } = await timed.start({ run_tag: 'second' })
  await until(() => timed.troupe.store.attempts.count(id) === 1)
  await timed.troupe.controls.cancel(id, 'person')
  expect(await timed.troupe.catalog.report(id)).toMatchObject({ kept: [1], verdict: 'unverified' })
})

test('no proposer works beside a noisy measurement', async () => {
  let growth = 0
  const watchful =
    (spaces: number): Move =>
    async (hands) => {
      const before = linesOf(r.log).length
      await hands.shell(`sleep 0.${spaces}`)
      growth += linesOf(r.log).length - before
      return noOp(spaces)(hands)
    }
  const r = noisyRig({ moves: [1, 5, 3, 4, 2, 6].map(watchful) })
  expect((await r.run({ parallel: 3 })).attempts).toHaveLength(6)
  expect(growth).toBe(0)
})
