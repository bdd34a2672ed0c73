import { msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import { compareChart, compareVersion } from '../../../machines/compare/chart.ts'
import { newTimedRun, timedRunSchema } from '../../../machines/lifecycle/timed-run.ts'
import { TroupeError } from '../../base/errors.ts'
import type { Workflow } from '../contract.ts'
import { borrowEvaluator } from './attempts.ts'
import { compareDetails, type CompareDetails } from './details.ts'
import { provideCompare } from './effects.ts'
import { compareChecks, objectiveOf, planCompare } from './plan.ts'
import { compareRequestSchema, type CompareRequest } from './request.ts'
import { compareSpecSchema, type CompareRun, type CompareSpec } from './spec.ts'

export const compare: Workflow<CompareRequest, CompareSpec, CompareDetails> = {
  kind: 'compare',
  noun: msg`a comparison`,
  requestSchema: compareRequestSchema,
  // Its evaluators are research's, and so are its limits.
  limitsIn: (settings) => settings.research,
  borrow: borrowEvaluator,
  plan: planCompare,
  argumentChecks: compareChecks,
  specSchema: compareSpecSchema,

  chart: compareChart,
  childCharts: [],
  version: compareVersion,
  contextSchema: timedRunSchema,
  newContext: ({ ceilings }) => newTimedRun(ceilings.run),
  provide: provideCompare,

  details: compareDetails,
  objective: ({ sides, evaluator }) =>
    objectiveOf(sides.candidate.revision, present(sides.base.revision), evaluator.id),
  change({ spec: { sides } }, { name }) {
    if (name === undefined) return { from: sides.base.measured, to: sides.candidate.measured }
    throw new TroupeError(
      msg`A comparison has one change, from its base to its candidate.`,
      msg`Leave out "${name}".`,
    )
  },
  result: refuseResult,
  commits: refuseResult,
  results: () => [],
  unappliedResult: () => undefined,
}

function refuseResult({ row }: CompareRun): never {
  throw new TroupeError(
    msg`Run ${row.id} is a comparison, which changes nothing and so has nothing to apply.`,
    msg`Use git to check out or merge the side that you want.`,
  )
}
