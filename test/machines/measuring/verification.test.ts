import { expect, test } from 'vitest'
import { endingOf, verdictOf } from '../../../src/machines/compare/verdict.ts'
import { findingIn, type Evidence } from '../../../src/machines/measuring/verification.ts'
import { inEnglish } from '../../../src/machines/base/message.ts'

const within = (low: number, high: number, pValue: number | null = 0.001) => ({
  estimate: { base: 10, result: 9, gain: (low + high) / 2, low, high },
  pValue,
})
const crash = (side: 'base' | 'result') => ({ pair: 1, side, value: null, problem: 'It crashed.' })

function verified(changes: Partial<Evidence>) {
  const usual = {
    gateFailure: null,
    breach: null,
    runs: [],
    pairs: 12,
    noisy: true,
    isCold: false,
    leastGain: 0,
  }
  const evidence = { ...usual, ...within(1, 2), ...changes }
  return { ...evidence, finding: findingIn(evidence) }
}

test.each<[string, Partial<Evidence>, string, string]>([
  ['an interval above zero', within(0.1, 2), 'better', 'improved'],
  ['an interval below zero', within(-2, -0.1), 'worse', 'worse'],
  ['an interval around zero', within(-0.1, 2, 0.1), 'noDifference', 'noGainShown'],
  ['a gain that noise gives once in a hundred', within(0.1, 2, 0.01), 'uncertain', 'noGainShown'],
  ['a gain outside a limit', { breach: 'Too much memory.' }, 'outsideLimits', 'noGainShown'],
  ['equal values', within(0, 0, null), 'noDifference', 'noGainShown'],
  ['a gain that may be too small', { ...within(0.5, 3), leastGain: 1 }, 'underMinImprovement', 'noGainShown'],
  ['a gain of exactly minImprovement', { ...within(1, 1, null), leastGain: 1 }, 'better', 'improved'],
  ['a loss under minImprovement', { ...within(-0.2, -0.1), leastGain: 1 }, 'worse', 'worse'],
  ['too few pairs', { estimate: null }, 'tooFewPairs', 'noGainShown'],
  ['a failed gate', { gateFailure: 'It failed.' }, 'gateFailed', 'noGainShown'],
  ['one crash of the result', { runs: [crash('result')] }, 'resultFailed', 'noGainShown'],
  ['a crash on each side', { runs: [crash('base'), crash('result')] }, 'better', 'improved'],
  ['no gain from empty caches', { ...within(0, 0, null), isCold: true }, 'needsWarmCaches', 'noGainShown'],
])('%s gives its finding, and the verdict of a comparison', (_, changes, finding, verdict) => {
  const verification = verified(changes)
  expect([verification.finding, verdictOf(verification)]).toEqual([finding, verdict])
})

test('a comparison fails only if a side gave nothing to compare', () => {
  expect(endingOf(verified({ runs: [crash('result')] })).status).toBe('completed')
  expect(inEnglish(endingOf(verified({ runs: [crash('base')], pairs: 0, estimate: null })))).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('It crashed.'),
  })
})
