import { compareChart, compareVersion } from '../../../machines/compare/chart.ts'
import { newTimedRun, timedRunSchema } from '../../../machines/lifecycle/timed-run.ts'
import { TroupeError } from '../../base/errors.ts'
import type { Workflow } from '../contract.ts'
import { compareDetails, type CompareDetails } from './details.ts'
import { provideCompare } from './effects.ts'
import { planCompare } from './plan.ts'
import { compareRequestSchema, type CompareRequest } from './request.ts'
import { compareSpecSchema, type CompareSpec } from './spec.ts'

export const compare: Workflow<CompareRequest, CompareSpec, CompareDetails> = {
  kind: 'compare',
  noun: 'a comparison',
  requestSchema: compareRequestSchema,
  // Its evaluators are research's, and so are its limits.
  limitsIn: (settings) => settings.research,
  plan: planCompare,
  specSchema: compareSpecSchema,

  chart: compareChart,
  childCharts: [],
  version: compareVersion,
  contextSchema: timedRunSchema,
  newContext: ({ ceilings }) => newTimedRun(ceilings.run),
  provide: provideCompare,

  details: compareDetails,
  change({ spec: { sides } }, { name }) {
    if (name === undefined) return { from: sides.base.measured, to: sides.candidate.measured }
    throw new TroupeError(
      'A comparison has one change, from its base to its candidate.',
      `Leave out "${name}".`,
    )
  },
  result({ row }) {
    throw new TroupeError(
      `Run ${row.id} is a comparison, which changes nothing and so has nothing to apply.`,
      'Use git to check out or merge the side that you want.',
    )
  },
  results: () => [],
  unappliedResult: () => undefined,
}
