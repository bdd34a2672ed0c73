import { oneLine, shortened } from '../../../actors/base/text.ts'
import type { CodedReport } from '../../../actors/runs/catalog.ts'
import type { ResearchDetails } from '../../../actors/workflows/research/details.ts'
import { json } from '../../render/format.ts'
import type { HostWorkflow } from '../contract.ts'
import { researchHandlers } from './handlers.ts'
import { researchSections } from './markdown.ts'
import { defineResearchVerb } from './start-verb.ts'
import { researchText, standing } from './text.ts'
import { attemptsTsv } from './tsv.ts'
import { addResearchVerbs } from './verbs.ts'

export const research: HostWorkflow<ResearchDetails, typeof researchHandlers> = {
  defineStartVerb: defineResearchVerb,
  addVerbs: addResearchVerbs,
  handlers: researchHandlers,
  text: researchText,
  markdown: researchSections,
  comparedCommits: (_, { change }) => change && [change.from, change.to],
  outcome: ({ verdict }) => (verdict === 'improved' ? 'win' : 'noWin'),
  isResult: ({ kept }, name) => name === undefined || name === String(kept.at(-1)),
  standing,
  data: (run, format) => (format === 'tsv' ? attemptsTsv(run) : json(run.attempts)),
  progress: (run) => ({ done: run.attempts.length, total: run.maxExperiments, outcome: bestOf(run) }),
  abridge,
}

/** The final verification's value comes first, because the value that picked the best may have been luck. */
function bestOf({ kept, verdict, verification, comparison, best }: ResearchDetails): number | null {
  return kept.length === 0 || verdict === 'noGainShown'
    ? null
    : (verification?.estimate?.result ?? comparison?.estimate?.best ?? best)
}

/** Keeps a poll of a thousand attempts small. The `attempt` method gives the whole text. */
function abridge(run: CodedReport<ResearchDetails>): CodedReport<ResearchDetails> {
  const attempts = run.attempts.map((one) => ({
    ...one,
    otherMetrics: {},
    diffstat: null,
    leftOut: [],
    hypothesis: oneLine(one.hypothesis, 140),
    reason: shortened(one.reason, 140),
  }))
  return { ...run, attempts }
}
