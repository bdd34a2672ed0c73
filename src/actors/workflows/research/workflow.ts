import { msg } from '../../../machines/base/message.ts'
import { attemptChart } from '../../../machines/research/attempt.ts'
import {
  newResearchContext,
  researchChart,
  researchContextSchema,
  researchVersion,
} from '../../../machines/research/run.ts'
import type { Workflow } from '../contract.ts'
import { guide } from '../guidance.ts'
import { admitResearch } from './admission.ts'
import { researchDetails, researchNotes, type ResearchDetails } from './details.ts'
import { keep, requireKeepable } from './keeping.ts'
import { likelyCost } from './likely-cost.ts'
import { planResearch, researchChecks } from './plan.ts'
import { researchRequestSchema, type ResearchRequest } from './request.ts'
import { changeOf, commitsOf, discardBranch, resultOf, resultsOf, unappliedResult } from './results.ts'
import { provideResearch } from './run-effects.ts'
import { policyOf, researchSpecSchema, type ResearchSpec } from './spec.ts'
import { extend, requireExtensible } from './steering.ts'

export const research: Workflow<ResearchRequest, ResearchSpec, ResearchDetails> = {
  kind: 'research',
  noun: msg`a research run`,
  requestSchema: researchRequestSchema,
  limitsIn: (settings) => settings.research,
  plan: planResearch,
  argumentChecks: researchChecks,
  likelyCost,
  admit: admitResearch,
  specSchema: researchSpecSchema,

  chart: researchChart,
  childCharts: [attemptChart],
  version: researchVersion,
  contextSchema: researchContextSchema,
  newContext: (spec) => newResearchContext(policyOf(spec), spec.ceilings.run),
  provide: provideResearch,

  details: researchDetails,
  notes: researchNotes,
  change: changeOf,
  result: resultOf,
  commits: commitsOf,
  results: resultsOf,
  unappliedResult,
  discard: discardBranch,
  requireExtensible,
  extend,
  guide,
  requireKeepable,
  keep,
}
