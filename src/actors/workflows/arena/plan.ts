// Turns a request into a spec. Everything that can be refused is refused here, before anything is spent.
import { msg } from '../../../machines/base/message.ts'
import { priceOf } from '../../../machines/base/prices.ts'
import { commandLineSchema } from '../../base/command-line.ts'
import { TroupeError } from '../../base/errors.ts'
import { someOf } from '../../base/text.ts'
import { gitSettingsOf, limitsOf } from '../../config/limits.ts'
import { testFiles } from '../../work/protection/judge-files.ts'
import { matching } from '../../workspace/paths.ts'
import { surveyWorkspace } from '../../workspace/survey.ts'
import { repositoryFor, requireRoute, requireWritingRights } from '../access.ts'
import { budgetChecks, ifGiven, routeChecks, unmatchedGlobs } from '../argument-checks.ts'
import type { ArgumentChecks, CheckingContext, PlanningContext } from '../contract.ts'
import { surveyChecks } from './check-survey.ts'
import type { MatchRequest } from './request.ts'
import { freedBy } from './set-aside.ts'
import type { MatchSpec } from './spec.ts'

export async function planMatch(
  request: MatchRequest,
  { caller, models, folder, settings }: PlanningContext,
): Promise<MatchSpec> {
  const { arena } = settings
  const {
    objective,
    contestants: entries = arena.contestants,
    checks: commands = arena.checks,
    protected_globs = [],
  } = request
  if (entries === undefined)
    throw new TroupeError(
      msg`The match has no contestants.`,
      msg`Name two to eight, here or in arena.contestants in the config.`,
    )
  if (commands === undefined) {
    throw new TroupeError(
      msg`A match needs at least one check.`,
      msg`Name one, such as the repository's test command, here or in arena.checks in the config.`,
    )
  }
  requireWritingRights(caller)
  const contestants = entries.map(({ provider = caller.route.provider, ...rest }, index) => {
    const route = { provider, ...rest }
    return { id: `c${index + 1}`, route, price: priceOf(route, settings.prices) }
  })
  for (const { route } of contestants) await requireRoute(models, route)

  const limits = limitsOf(arena, request, contestants)
  const checks = commands.map((check) => ({ ...check, argv: commandLineSchema.parse(check.command) }))
  const repository = await repositoryFor(caller, request.repository, gitSettingsOf(arena))
  const survey = await surveyWorkspace(folder, repository, settings.workspace, caller.environment)
  const { notes: checkNotes, ...scripts } = await surveyChecks(checks, survey, caller.cwd)
  const protection = { configuredGlobs: arena.protectedGlobs, globs: protected_globs, ...scripts }
  const freed = protected_globs.filter((glob) => glob.startsWith('!'))
  const freedNotes =
    freed.length === 0
      ? []
      : [msg`protected_globs has ${someOf(freed)}, so contestants may change tests and check scripts there.`]

  return {
    objective,
    arguments: { ...request, contestants: entries, checks: commands, protected_globs },
    contestants,
    checks,
    checkTimeoutMs: arena.checkTimeoutMs,
    finalRounds: arena.finalRounds,
    // A contestant that may change the tests may rename or remove some.
    countTests: arena.countTests && !survey.files.filter(freedBy(protection)).some(matching(testFiles)),
    sandbox: settings.workspace.sandbox,
    maxConcurrent: arena.maxConcurrent,
    protection,
    rights: caller.rights,
    workspace: survey.workspace,
    ...limits,
    notes: [...survey.snapshotNotes, ...survey.worktreeNotes, ...checkNotes, ...freedNotes],
  }
}

export function matchChecks(request: Partial<MatchRequest>, context: CheckingContext): ArgumentChecks {
  const { caller, settings, repository } = context
  const routes = (request.contestants ?? []).map((choice) => ({ provider: caller.route.provider, ...choice }))
  return {
    ...budgetChecks(request, settings.arena, routes, context),
    ...routeChecks('contestants', routes, context),
    protected_globs: ifGiven(request.protected_globs, (globs) => unmatchedGlobs(globs, repository)),
  }
}
