import { expect, test } from 'vitest'
import { CeilingWarnings } from '../../src/actors/work/ceiling-warnings.ts'
import { reachedCeiling, type Spend } from '../../src/machines/lifecycle/spend.ts'

const ample = { requests: 1000, tokens: 1e9, ms: 1e9, usd: null }

/** Each request costs 1,000 tokens, a cent and a second. Gives what each request was told. */
function told(ceilings: { agent: Spend; run: Spend }) {
  const warnings = new CeilingWarnings(ceilings)
  const texts: (string | undefined)[] = []
  for (let made = 0; ; made++) {
    const used = { requests: made, tokens: 1000 * made, ms: 1000 * made, usd: made / 100 }
    if (reachedCeiling(used, ceilings.agent) ?? reachedCeiling(used, ceilings.run)) return texts
    const now = { ...used, requests: made + 1 }
    texts.push(warnings.next({ agent: now, run: now }))
  }
}

test.each(
  (['agent', 'run'] as const).flatMap((owner) =>
    [{ requests: 40 }, { tokens: 40_500 }, { ms: 40_000 }, { usd: 0.405 }].map(
      (ceiling) => [owner, ceiling] as const,
    ),
  ),
)("an agent is warned twice, and in time, of the %s's ceiling %o", (owner, ceiling) => {
  const texts = told({ agent: ample, run: ample, [owner]: { ...ample, ...ceiling } })
  const requestsAfter = (words: string) => texts.length - 1 - texts.findIndex((text) => text?.includes(words))
  expect(texts.filter(Boolean)).toHaveLength(2)
  expect([5, 6, 7]).toContain(requestsAfter('Finish your change'))
  expect([0, 1]).toContain(requestsAfter('Call no more tools'))
})
