import { expect, test } from 'vitest'
import { noises, rates, ruleWith, simulate, verdicts } from '../../../bench/noise/simulation.ts'
import type { Rule } from '../../../src/actors/work/measuring/sampler.ts'
import {
  assuredValue,
  compareAfresh,
  showsGain,
} from '../../../src/actors/workflows/research/verification.ts'

const jitter = (tick: number) => ((tick * 7919) % 101) / 100 - 0.5
const noisy = (values: Record<string, number>) => (commit: string, tick: number) =>
  values[commit]! + jitter(tick)

test('under Gaussian noise, no-ops are seldom kept and real gains nearly always', async () => {
  const [noOps, gains] = [
    await rates(noises.Gaussian, 'auto', 0, 4000),
    await rates(noises.Gaussian, 'auto', 3, 500),
  ]
  expect(noOps.kept).toBeLessThanOrEqual(0.01)
  expect(noOps.runs).toBeLessThanOrEqual(4)
  expect(gains.kept).toBeGreaterThanOrEqual(0.9)
  expect((await verdicts(noises.Gaussian, 'auto', 200)).improved).toBeLessThanOrEqual(0.02)
  expect((await verdicts(noises.Gaussian, 1, 20)).improved).toBeGreaterThan(0.9)
})

test.each(Object.entries(noises))('with %s, under 2%% of no-ops are kept', async (_, noise) => {
  expect((await rates(noise, 'auto', 0, 2000)).kept).toBeLessThan(0.02)
})

test.each<[Rule['repeats'], number, string]>([
  ['auto', 10, 'base base base base worse better better'],
  ['auto', 10.12345, 'base base worse better better'],
  [1, 10, 'base worse better'],
])('with repeats %s, a deterministic %d costs: %s', async (repeats, base, runs) => {
  const { attempt, taken } = await simulate(
    ruleWith({ repeats }),
    (commit) => ({ base, worse: 11, better: 9.99 })[commit]!,
  )
  expect([(await attempt('worse')).outcome, (await attempt('better')).outcome]).toEqual(['rejected', 'kept'])
  expect(taken.join(' ')).toBe(runs)
})

test('noise that first shows in the confirming run is not kept', async () => {
  const { attempt, sampler } = await simulate(ruleWith({}), (_, tick) => (tick === 4 ? 9 : 10))
  expect(await attempt('lucky')).toMatchObject({
    outcome: 'rejected',
    reason: expect.stringContaining('did not bear that out'),
  })
  expect(sampler.isNoisy()).toBe(true)
})

test('pairs take turns to go first, in either direction', async () => {
  const { attempt, taken } = await simulate(
    ruleWith({ metricDirection: 'maximize' }),
    noisy({ base: 10, up: 90 }),
  )
  expect(await attempt('up')).toMatchObject({ outcome: 'kept', gain: expect.closeTo(80, 0) })
  expect(taken.slice(5).join(' ')).toBe('base up up base base up')
})

test.each<Partial<Rule>>([{ maxConfirmRuns: 6 }, { maxConfirmMs: 4 }])(
  'what %o cannot settle is inconclusive',
  async (caps) => {
    const values = [10, 11, 10, 11, 5, 10, 5, 8, 10, 10, 9]
    const { attempt } = await simulate(ruleWith(caps), (_, tick) => values[tick]!)
    expect(await attempt('maybe')).toMatchObject({
      outcome: 'rejected',
      reason: expect.stringContaining('inconclusive'),
    })
  },
)

test.each([
  [0.1, 'kept'],
  [0.2, 'rejected'],
  ['1%', 'kept'],
  ['1.5%', 'rejected'],
])('with minImprovement %s, 9.9 against 10 is %s', async (minImprovement, outcome) => {
  const { attempt } = await simulate(ruleWith({ minImprovement }), (commit) => (commit === 'base' ? 10 : 9.9))
  expect((await attempt('slight')).outcome).toBe(outcome)
})

test('a candidate that fails while it is confirmed fails, and a failure of the incumbent costs one pair', async () => {
  const outcomeWithFailureAt = async (failing: number) => {
    const { attempt } = await simulate(ruleWith({}), (commit, tick) =>
      tick === failing ? NaN : noisy({ base: 90, new: 10 })(commit, tick),
    )
    return (await attempt('new')).outcome
  }
  expect([await outcomeWithFailureAt(5), await outcomeWithFailureAt(6)]).toEqual(['kept', 'failed'])
})

test('a noisy value is assured only to the worse end of its interval', async () => {
  const rule = ruleWith({})
  const { sampler } = await simulate(rule, (_, tick) => [9.5, 10.5, 9, 11][tick]!)
  expect(assuredValue(sampler, rule, 'base')).toBeCloseTo(11.45, 2)
})

test('the final comparison has an interval, and is not taken twice for one best', async () => {
  const rule = ruleWith({})
  const { sampler, taken } = await simulate(rule, noisy({ base: 10, same: 10, better: 8 }))
  expect(showsGain(await compareAfresh(sampler, rule, 'base', 'same'))).toBe(false)
  const { estimate, pairs } = await compareAfresh(sampler, rule, 'base', 'better')
  expect([pairs, estimate!.low > 1.5, estimate!.high < 2.5]).toEqual([12, true, true])
  await compareAfresh(sampler, rule, 'base', 'better')
  expect(taken).toHaveLength(4 + 24 + 24)
})
