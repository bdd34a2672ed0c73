import { expect, test } from 'vitest'
import { seededNormal } from '../../../bench/noise/random.ts'
import { noises, rates, ruleWith, simulate, verdicts } from '../../../bench/noise/simulation.ts'
import type { Rule } from '../../../src/actors/work/measuring/sampler.ts'
import { assuredValue } from '../../../src/actors/workflows/research/confirmation.ts'
import { explainFinding } from '../../../src/machines/measuring/verification.ts'
import { inEnglish } from '../../../src/machines/base/message.ts'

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
})

test.each(['auto', 1, 3] as const)(
  'with repeats %s, a night of no-ops is seldom improved',
  async (repeats) => {
    expect((await verdicts(noises.Gaussian, repeats, 200)).improved).toBeLessThanOrEqual(0.02)
  },
)

test.each([
  [100, 90, 24],
  [1000, 1, 10],
])(
  'a whole number with 6%% noise that goes from %d to %d is kept, and holds',
  async (from, to, maxConfirmRuns) => {
    const errors = [0.3, -1.1, 0.9, 0.1, -0.6, 1.4, -0.2, 0.5, -1.3, 0.7, -0.4]
    const { attempt, verify } = await simulate(ruleWith({ maxConfirmRuns }), (commit, tick) =>
      Math.round((commit === 'base' ? from : to) * (1 + 0.06 * errors[tick % errors.length]!)),
    )
    expect([(await attempt('gain')).outcome, (await verify('gain')).finding]).toEqual(['kept', 'better'])
  },
)

test.each(Object.entries(noises))('with %s, under 2%% of no-ops are kept', async (_, noise) => {
  expect((await rates(noise, 'auto', 0, 2000)).kept).toBeLessThan(0.02)
})

test.each<[Rule['repeats'], number, string]>([
  ['auto', 10, 'base base base base worse better better base'],
  ['auto', 10.12345, 'base base worse better better base'],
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
  expect(inEnglish(await attempt('lucky'))).toMatchObject({
    outcome: 'rejected',
    reason: expect.stringContaining('did not bear that out'),
  })
  expect(sampler.isNoisy()).toBe(true)
})

test('pairs take turns to go first, in either direction', async () => {
  const { attempt, taken } = await simulate(
    ruleWith({ metricDirection: 'maximize' }),
    noisy({ base: 10, up: 11.5 }),
  )
  expect(inEnglish(await attempt('up'))).toMatchObject({
    outcome: 'kept',
    gain: expect.toSatisfy((gain) => gain > 1 && gain < 2.5),
  })
  expect(taken.slice(5, 11).join(' ')).toBe('base up up base base up')
})

test.each<Partial<Rule>>([{ maxConfirmRuns: 6 }, { maxConfirmMs: 4 }])(
  'what %o cannot settle is inconclusive',
  async (caps) => {
    const values = [10, 11, 10, 11, 8, 10, 5, 8, 10, 10, 9]
    const { attempt } = await simulate(ruleWith(caps), (_, tick) => values[tick]!)
    expect(inEnglish(await attempt('maybe'))).toMatchObject({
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

test('a noisy verification stops once a difference is shown, and otherwise takes all its pairs', async () => {
  const { verify } = await simulate(ruleWith({}), noisy({ base: 10, same: 10, better: 0, worse: 20 }))
  expect(await verify('same')).toMatchObject({ finding: 'noDifference', pairs: 12 })
  expect(await verify('worse')).toMatchObject({ finding: 'worse', pairs: expect.toBeOneOf([3, 4]) })
  const { finding, estimate, pairs } = await verify('better')
  expect([finding, pairs < 5, estimate!.low < 10, estimate!.high > 10]).toEqual(['better', true, true, true])
})

test('repeats sets the fewest pairs of a verification', async () => {
  const { verify } = await simulate(ruleWith({ repeats: 7 }), noisy({ base: 1000, better: 0 }))
  expect(await verify('better')).toMatchObject({ finding: 'better', pairs: 7 })
})

test('whichever look ends a verification, its interval holds the truth and chance seldom wins', async () => {
  const normal = seededNormal(5)
  const truths: Record<string, number> = { base: 100, same: 100, better: 95 }
  const { verify } = await simulate(ruleWith({}), (commit) => truths[commit]! + normal())
  let [misses, falseWins] = [0, 0]
  for (let trial = 0; trial < 1000; trial++) {
    const { low, high } = (await verify('better')).estimate!
    misses += Number(low > 5 || high < 5)
    falseWins += Number((await verify('same')).finding === 'better')
  }
  expect(misses).toBeLessThanOrEqual(50)
  expect(falseWins).toBeLessThanOrEqual(8)
})

test('a plain gain among three candidates takes 15 measurements, its verification included', async () => {
  const { attempt, verify, taken } = await simulate(ruleWith({}), noisy({ base: 90, a: 95, b: 70, c: 80 }))
  for (const candidate of ['a', 'b', 'c']) await attempt(candidate)
  expect([(await verify('b')).finding, taken.length]).toEqual(['better', 15])
})

test('a deterministic best is measured again, and loses if only the surroundings had changed', async () => {
  const { attempt, verify } = await simulate(ruleWith({ repeats: 1 }), (_, tick) => (tick === 0 ? 1000 : 600))
  expect((await attempt('comment')).outcome).toBe('kept')
  expect(await verify('comment')).toMatchObject({ finding: 'noDifference', pairs: 4 })
})

test('a result that crashes in 9 of its 12 final runs is not judged by the 3 that lived', async () => {
  let runs = 0
  const { verify } = await simulate(ruleWith({}), (commit, tick) =>
    commit === 'base' ? 100 + jitter(tick) : ++runs % 4 === 1 ? 10 + jitter(tick) : NaN,
  )
  expect(inEnglish(explainFinding(await verify('crashy'), 'best'))).toBe(
    'The best failed in 9 of its 12 final runs.',
  )
})
