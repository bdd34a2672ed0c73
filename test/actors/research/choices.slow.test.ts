// A person compares, applies or keeps an attempt that the run did not keep.
import { expect, test } from 'vitest'
import { candidate } from '../../../scripts/harness/toy.ts'
import { fullReport } from '../../../src/host/render/report.ts'
import { hang, outcomes, quickRig, setValue } from '../../support/rig.ts'
import { until } from '../../support/scratch.ts'

test('any attempt can be compared, applied and branched', async () => {
  const r = quickRig({ moves: [setValue(6), setValue(8)] })
  const run = await r.run()
  const compare = async (base: string, candidate?: string) => {
    const { id, settled } = await r.troupe.start(
      'compare',
      { evaluator_id: run.id, base, candidate },
      r.caller,
    )
    await settled
    return r.troupe.catalog.report(id)
  }
  expect(await compare('2')).toMatchObject({ verdict: 'worse', sides: { base: { revision: `${run.id}/1` } } })
  expect(await compare('0', '2')).toMatchObject({
    verdict: 'improved',
    comparison: { estimate: { gain: 2 } },
  })
  await expect(compare('3')).rejects.toThrow('has no attempt 3')

  await r.troupe.results.apply(run.id, { name: '2' })
  expect(r.read('candidate.json')).toBe(candidate(8))
  expect(await r.troupe.catalog.application(run.id)).toMatchObject({
    applied: 'no',
    appliedResult: { name: '2' },
  })
  await r.troupe.results.apply(run.id)
  expect(r.read('candidate.json')).toBe(candidate(6))

  r.git('config', 'user.name', 'Test')
  r.git('config', 'user.email', 'test@localhost')
  const { name } = await r.troupe.results.branch(run.id, { name: '2' })
  expect(r.git('log', '--format=%s', `main..${name}`)).toBe('Set the value to 8\nSet the value to 6')
})

test('a finished run verifies what a person keeps, and starts no agent', async () => {
  const r = quickRig({ moves: [setValue(12), setValue(6), ({ write }) => write({ 'judge.mjs': '' }), hang] })
  const { id } = await r.start()
  await until(() => r.tasks.at(-1)?.prompt.includes('This is attempt 4'))
  await r.troupe.controls.cancel(id, 'person')
  const agents = r.tasks.length
  await expect(r.troupe.steering.keep(id, '3')).rejects.toThrow('cannot be measured fairly')

  await r.troupe.steering.keep(id, '1')
  const worse = await r.resume(id)
  expect(worse).toMatchObject({ status: 'completed', kept: [1], verdict: 'noGainShown' })
  expect(await fullReport(worse)).toMatch(
    /Attempt 1 kept by hand at 9.*until a person kept attempt 1 instead/s,
  )
  expect(r.git('show', `${worse.branch}:candidate.json`)).toContain('12')

  await r.troupe.steering.keep(id, '2')
  expect(await r.resume(id)).toMatchObject({ kept: [2], verdict: 'improved' })
  await expect(r.troupe.steering.keep(id, '2')).rejects.toThrow('is the best already')
  await expect(r.troupe.steering.extend(id, { attempts: 1 }, 'model')).rejects.toThrow('only a person')
  expect(r.tasks).toHaveLength(agents)
})

async function keepFirst({ troupe }: ReturnType<typeof quickRig>) {
  await troupe.steering.keep(troupe.catalog.list()[0]!.id, '1')
}

test('a live run goes on from what a person keeps', async () => {
  const r = quickRig({
    moves: [setValue(12), () => keepFirst(r), setValue(11)],
  })
  const run = await r.run()
  expect(outcomes(run)).toEqual(['kept', 'failed', 'kept'])
  expect(run).toMatchObject({ attempts: [{ keptByHand: true }, {}, { parent: 1 }], verdict: 'noGainShown' })
})

test('a run pauses if the evaluator fails on what a person kept', async () => {
  const r = quickRig({
    registration: { maxRepairs: 0 },
    moves: [({ write }) => write({ 'candidate.json': '{' }), () => keepFirst(r), setValue(4), hang],
  })
  expect(await r.run()).toMatchObject({
    status: 'paused',
    reason: 'Attempt 1 was kept by hand, and the evaluator fails on it.',
  })
})

test('keeping 0 goes back to the baseline, and withdraws the branch', async () => {
  const r = quickRig({ moves: [setValue(6)] })
  const { id, branch } = await r.run()
  await r.troupe.steering.keep(id, '0')
  expect(await r.resume(id)).toMatchObject({
    status: 'completed',
    verdict: 'noGainShown',
    kept: [],
    branch: null,
  })
  expect(r.git('branch', '--list', branch!)).toBe('')
})
