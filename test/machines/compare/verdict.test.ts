import { expect, test } from 'vitest'
import { conclude } from '../../../src/machines/compare/verdict.ts'

const within = (low: number, high: number) => ({ base: 10, candidate: 9, gain: (low + high) / 2, low, high })

test.each([
  ['an interval above zero', { estimate: within(0.1, 2) }, 'improved'],
  ['an interval below zero', { estimate: within(-2, -0.1) }, 'worse'],
  ['an interval around zero', { estimate: within(-0.1, 2) }, 'noGainShown'],
  ['equal values', { estimate: within(0, 0) }, 'noGainShown'],
  ['a gain that may be under minImprovement', { estimate: within(0.5, 3), leastGain: 1 }, 'noGainShown'],
  ['a gain of exactly minImprovement', { estimate: within(1, 1), leastGain: 1 }, 'improved'],
  ['a loss under minImprovement', { estimate: within(-0.2, -0.1), leastGain: 1 }, 'worse'],
  ['too few pairs', { estimate: null }, 'noGainShown'],
  [
    'a lucky interval between the same files',
    { estimate: within(0.1, 2), hasSameFiles: true },
    'noGainShown',
  ],
])('%s gives its verdict', (_, evidence, verdict) => {
  expect(conclude({ pairs: 12, leastGain: 0, hasSameFiles: false, ...evidence }).verdict).toBe(verdict)
})
