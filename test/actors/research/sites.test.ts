import { expect, test } from 'vitest'
import { toyRegistration } from '../../../scripts/harness/toy.ts'
import { registrationSchema } from '../../../src/actors/config/evaluator.ts'
import { confirm, firstLook } from '../../../src/actors/workflows/research/confirmation.ts'

/** The candidate's first run is on n2, which then goes down. Everything else is on n1. */
function samplerFor(candidate: number, slowness: number) {
  const taken = new Map<string, any>([['baseline', { commit: 'best', metric: 10, site: 'n1' }]])
  return {
    hasSites: true,
    isNoisy: () => false,
    takenSince: () => 0,
    breachIn: () => null,
    valuesOf: (commit: string, site?: string) =>
      [...taken.values()]
        .filter((one) => one.commit === commit && (site ?? one.site) === one.site)
        .map(({ metric }) => metric),
    async take({ key, commit }: any) {
      const site = key === 'a' ? 'n2' : 'n1'
      const metric = (commit === 'best' ? 10 : candidate) * (site === 'n2' ? slowness : 1)
      return taken.set(key, { commit, metric, site, others: {}, ms: 1 }).get(key)
    },
  }
}

test.each([
  [12, 0.5, 'rejected'],
  [8, 2, 'kept'],
])(
  'a candidate of %d, first measured on a node that takes %d times as long, is %s',
  async (value, slowness, outcome) => {
    const [sampler, rule] = [
      samplerFor(value, slowness),
      registrationSchema.parse({ ...toyRegistration, repeats: 1 }),
    ]
    const pairing = { key: 'a', candidate: 'new', incumbent: 'best' }
    expect(
      (await firstLook(sampler, rule, pairing)) ?? (await confirm(sampler, rule, pairing)),
    ).toMatchObject({ outcome })
  },
)
