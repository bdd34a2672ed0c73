import { expect, test } from 'vitest'
import { ruleWith } from '../../bench/noise/simulation.ts'
import type { Take } from '../../src/actors/work/measuring/pairs.ts'
import { measureAfresh } from '../../src/actors/work/verification/final-pairs.ts'
import { findingIn } from '../../src/machines/measuring/verification.ts'

/** Each side gives its values in turn, and then repeats the last. NaN is a crash, and null the end of the time. */
type Values = Record<'base' | 'result', (number | null)[]>

function taker(values: Values): Take {
  const left = structuredClone(values)
  return async ({ commit }) => {
    const own = left[commit as keyof Values]
    const metric = own.length > 1 ? own.shift()! : own[0]!
    if (metric === null) return undefined
    return Number.isNaN(metric) ? { problem: 'It crashed.', ms: 1 } : { metric, others: {}, ms: 1 }
  }
}

async function finding(warm: Values, cold?: Values, minImprovement: number | string = 0) {
  const search = { isNoisy: () => false, valuesOf: () => [] }
  const sampler = { take: taker(warm), takeCold: cold && taker(cold), search }
  const pairing = { key: 'final', incumbent: 'base', candidate: 'result' }
  return findingIn(await measureAfresh(sampler, ruleWith({ minImprovement }), pairing))
}

const warm = { base: [100], result: [90] }

test.each<[string, Values, string]>([
  ['is there from empty caches', warm, 'better'],
  ['is hidden by a long build', { base: [5000], result: [5020] }, 'better'],
  ['is gone from empty caches', { base: [100], result: [100] }, 'needsWarmCaches'],
  ["is gone, though the base's first run was slow", { base: [106, 100], result: [100] }, 'needsWarmCaches'],
  ["is gone, though the base's first run crashed", { base: [NaN, 100], result: [100] }, 'needsWarmCaches'],
])('a gain that %s', async (_, cold, expected) => {
  expect(await finding(warm, cold)).toBe(expected)
})

test('the part of a gain that comes from the caches does not count towards minImprovement', async () => {
  expect(await finding(warm, { base: [100], result: [94] }, '8%')).toBe('underMinImprovement')
})

test('a crash counts even if the time ran out before the other half of its pair', async () => {
  expect(await finding({ base: [100, 100, 100, null], result: [90, 90, 90, NaN] })).toBe('resultFailed')
})

test("rounding errors do not make the gain pass for the metric's step", async () => {
  expect(await finding({ base: [0.5, 0.5 + 1e-16, 0.5], result: [0.45] }, undefined, '8%')).toBe('better')
})
