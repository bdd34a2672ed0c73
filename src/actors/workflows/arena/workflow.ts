import { contestantChart } from '../../../machines/arena/contestant.ts'
import {
  matchChart,
  matchContextSchema,
  matchVersion,
  newMatchContext,
} from '../../../machines/arena/match.ts'
import { msg } from '../../../machines/base/message.ts'
import type { Workflow } from '../contract.ts'
import { guide } from '../guidance.ts'
import { extend, requireExtensible } from './extension.ts'
import { hiddenTestNotes } from './hidden-tests.ts'
import { provideMatch } from './match-effects.ts'
import { matchChecks, planMatch } from './plan.ts'
import { matchRequestSchema, type MatchRequest } from './request.ts'
import {
  changeOf,
  commitsOf,
  resultsOf,
  setAsideFrom,
  unappliedResult,
  withdrawContestant,
} from './results.ts'
import { arenaDetails, type ArenaDetails } from './scoreboard.ts'
import { matchSpecSchema, type MatchSpec } from './spec.ts'

export const arena: Workflow<MatchRequest, MatchSpec, ArenaDetails> = {
  kind: 'arena',
  noun: msg`a match`,
  requestSchema: matchRequestSchema,
  limitsIn: (settings) => settings.arena,
  plan: planMatch,
  argumentChecks: matchChecks,
  usesConfig: (request, { arena: { checks, protectedGlobs } }) =>
    protectedGlobs !== undefined || (checks !== undefined && request.checks === undefined),
  specSchema: matchSpecSchema,

  chart: matchChart,
  childCharts: [contestantChart],
  version: matchVersion,
  contextSchema: matchContextSchema,
  newContext: ({ maxConcurrent, ceilings }) => newMatchContext(maxConcurrent, ceilings.run),
  provide: provideMatch,

  details: arenaDetails,
  change: changeOf,
  result: (run, choice) => changeOf(run, choice).to,
  commits: commitsOf,
  results: resultsOf,
  unappliedResult,
  setAside: setAsideFrom,
  notes: hiddenTestNotes,

  requireExtensible,
  extend,
  guide,
  withdraw: withdrawContestant,
}
