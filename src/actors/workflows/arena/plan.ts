// Turns a request into a spec. Everything that can be refused is refused here, before anything is spent.
import { msg } from '../../../machines/base/message.ts'
import { priceOf } from '../../../machines/base/prices.ts'
import { commandLineSchema } from '../../base/command-line.ts'
import { TroupeError } from '../../base/errors.ts'
import { someOf } from '../../base/text.ts'
import { gitSettingsOf, limitsOf, type PricedRoute } from '../../config/limits.ts'
import type { ModelChoice } from '../../config/value-types.ts'
import { testFiles } from '../../work/protection/judge-files.ts'
import { planSlurm } from '../../work/slurm/plan.ts'
import { Fingerprinter } from '../../workspace/fingerprint.ts'
import { matching } from '../../workspace/paths.ts'
import { surveyWorkspace } from '../../workspace/survey.ts'
import { repositoryFor, requireRoute, requireWritingRights } from '../access.ts'
import { budgetChecks, ifGiven, routeChecks, unmatchedGlobs } from '../argument-checks.ts'
import type { ArgumentChecks, CheckingContext, PlanningContext } from '../contract.ts'
import { surveyChecks } from './check-survey.ts'
import { requireHiddenFiles, trackedNotes } from './hidden-tests.ts'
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
    hidden_files: hidden = [],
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
  function priced({ provider = caller.route.provider, ...rest }: ModelChoice): PricedRoute {
    const route = { provider, ...rest }
    return { route, price: priceOf(route, settings.prices, models.price(route)) }
  }
  const contestants = entries.map((choice, index) => ({ id: `c${index + 1}`, ...priced(choice) }))
  const judges = judgesIn(request).map(priced)
  for (const { route } of [...contestants, ...judges]) await requireRoute(models, route)

  const limits = limitsOf(arena, request, [...contestants, ...judges])
  const checks = commands.map((check) => ({ ...check, argv: commandLineSchema.parse(check.command) }))
  const repository = await repositoryFor(caller, request.repository, gitSettingsOf(arena))
  requireHiddenFiles(repository, hidden)
  const survey = await surveyWorkspace(folder, repository, settings.workspace, caller.environment, {
    copy: [],
    link: [],
    hide: hidden,
  })
  const {
    notes: checkNotes,
    hiddenChecks,
    ...scripts
  } = await surveyChecks(checks, survey, caller.cwd, hidden)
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
    checks: checks.map((check) =>
      hiddenChecks.includes(check.command) ? { ...check, isHidden: true } : check,
    ),
    maxRetries: arena.maxRetries,
    hiddenFiles: await new Fingerprinter().take(repository.root, hidden),
    judge: judges[0] ?? null,
    extensions: [],
    checkTimeoutMs: arena.checkTimeoutMs,
    finalRounds: arena.finalRounds,
    // A contestant that may change the tests may rename or remove some.
    countTests: arena.countTests && !survey.files.filter(freedBy(protection)).some(matching(testFiles)),
    sandbox: settings.workspace.sandbox,
    maxConcurrent: arena.maxConcurrent,
    protection,
    slurm: await planSlurm(arena.runner, folder, caller.environment),
    rights: caller.rights,
    workspace: survey.workspace,
    ...limits,
    notes: [
      ...survey.snapshotNotes,
      ...survey.worktreeNotes,
      ...checkNotes,
      ...freedNotes,
      ...trackedNotes(survey.trackedHidden),
    ],
  }
}

function judgesIn({ judge }: Partial<MatchRequest>): ModelChoice[] {
  return judge === undefined ? [] : [typeof judge === 'string' ? { model: judge } : judge]
}

export function matchChecks(request: Partial<MatchRequest>, context: CheckingContext): ArgumentChecks {
  const { caller, settings, repository } = context
  const routes = (request.contestants ?? []).map((choice) => ({ provider: caller.route.provider, ...choice }))
  const judges = judgesIn(request).map((choice) => ({ provider: caller.route.provider, ...choice }))
  return {
    ...budgetChecks(request, settings.arena, [...routes, ...judges], context),
    judge: ifGiven(judges[0], (route) => requireRoute(context.models, route)),
    hidden_files: ifGiven(
      request.hidden_files,
      (paths) => repository && requireHiddenFiles(repository, paths),
    ),
    ...routeChecks('contestants', routes, context),
    protected_globs: ifGiven(request.protected_globs, (globs) => unmatchedGlobs(globs, repository)),
  }
}
