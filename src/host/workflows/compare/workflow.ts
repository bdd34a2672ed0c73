import type { CompareDetails } from '../../../actors/workflows/compare/details.ts'
import type { HostWorkflow } from '../contract.ts'
import { defineCompareVerb } from './start-verb.ts'
import { compareSections, compareText } from './text.ts'

export const compare: HostWorkflow<CompareDetails, Record<never, never>> = {
  defineStartVerb: defineCompareVerb,
  handlers: {},
  text: compareText,
  markdown: compareSections,
  comparedCommits: ({ sides }) => [sides.base.commit, sides.candidate.commit],
  outcome: ({ verdict }) => (verdict === 'improved' ? 'win' : verdict === 'worse' ? 'worse' : 'noWin'),
  standing: ({ sides, maxPairs }) => `${sides.base.values.length} of at most ${maxPairs} pairs`,
  progress: ({ sides, maxPairs, comparison, verdict }) => ({
    done: sides.base.values.length,
    total: comparison?.pairs ?? maxPairs,
    outcome: verdict,
  }),
}
