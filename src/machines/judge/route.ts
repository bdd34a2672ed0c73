import { msg, type Message } from '../base/message.ts'
import { present } from '../base/present.ts'
import type { Helper } from '../session/facts.ts'
import type { Ask, Candidate, Ruling } from './questions.ts'

const byCost = (candidate: Candidate): number => candidate.usd ?? Number.MAX_SAFE_INTEGER

/** How each role breaks a tie between equal weights. The keys are compared in order, and the lowest wins. */
const tieBreaks: Record<Helper, (candidate: Candidate) => number[]> = {
  worker: (one) => [byCost(one), one.isExecutors ? 0 : 1],
  reviewer: (one) => [one.isExecutors ? 1 : 0, byCost(one)],
  advisor: (one) => [-(one.usd ?? 0), one.isExecutors ? 1 : 0],
}

const reasons: Record<Helper, { leads: Message; tied: Message }> = {
  worker: {
    leads: msg`It has the highest weight as worker.`,
    tied: msg`Among equal weights it is the cheapest.`,
  },
  reviewer: {
    leads: msg`It has the highest weight as reviewer.`,
    tied: msg`Among equal weights it is the cheapest that did not write the change.`,
  },
  advisor: {
    leads: msg`It has the highest weight as advisor.`,
    tied: msg`Among equal weights it is the dearest, as the likeliest to know more.`,
  },
}

export function pickRoute({ role, candidates }: Ask<'route'>): Ruling<'route'> {
  const best = Math.max(...candidates.map(({ weight }) => weight))
  const leaders = candidates.filter(({ weight }) => weight === best)
  const keys = tieBreaks[role]
  const compare = (a: Candidate, b: Candidate): number =>
    keys(a)
      .map((key, index) => key - present(keys(b)[index]))
      .find((difference) => difference !== 0) ?? 0
  return {
    answer: present(leaders.toSorted(compare)[0]),
    why: reasons[role][leaders.length === 1 ? 'leads' : 'tied'],
  }
}
