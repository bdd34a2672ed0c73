import { present } from '../base/present.ts'
import type { Helper } from '../session/facts.ts'
import type { Ask, Candidate, Ruling } from './questions.ts'

const byCost = (candidate: Candidate): number => candidate.usd ?? Number.MAX_SAFE_INTEGER

/** How each role breaks a tie between equal weights. The keys are compared in order, and the lowest wins. */
const tieBreaks: Record<Helper, { why: string; keys: (candidate: Candidate) => number[] }> = {
  worker: { why: 'the cheapest', keys: (one) => [byCost(one), one.isExecutors ? 0 : 1] },
  reviewer: {
    why: 'the cheapest that did not write the change',
    keys: (one) => [one.isExecutors ? 1 : 0, byCost(one)],
  },
  advisor: {
    why: 'the dearest, as the likeliest to know more',
    keys: (one) => [-(one.usd ?? 0), one.isExecutors ? 1 : 0],
  },
}

export function pickRoute({ role, candidates }: Ask<'route'>): Ruling<'route'> {
  const best = Math.max(...candidates.map(({ weight }) => weight))
  const leaders = candidates.filter(({ weight }) => weight === best)
  const { keys, why } = tieBreaks[role]
  const compare = (a: Candidate, b: Candidate): number =>
    keys(a)
      .map((key, index) => key - present(keys(b)[index]))
      .find((difference) => difference !== 0) ?? 0
  return {
    answer: present(leaders.toSorted(compare)[0]),
    why: leaders.length === 1 ? `It has the highest weight as ${role}.` : `Among equal weights it is ${why}.`,
  }
}
