// Turns a request into a spec. Everything that can be refused is refused here, before anything is spent.
import { msg, type Message } from '../../../machines/base/message.ts'
import { priceOf } from '../../../machines/base/prices.ts'
import { TroupeError } from '../../base/errors.ts'
import type { Route } from '../../base/ports.ts'
import { someOf } from '../../base/text.ts'
import type { Registration } from '../../config/evaluator.ts'
import { gitSettingsOf, limitsOf, requireWithin } from '../../config/limits.ts'
import type { ResearchSettings } from '../../config/research.ts'
import { findRegistration, planMeasuring } from '../../work/measuring/plan.ts'
import { protectedPaths } from '../../work/measuring/registration.ts'
import { branchInTheWay, isBranchName } from '../../workspace/branch.ts'
import { matching, within } from '../../workspace/paths.ts'
import type { Repository } from '../../workspace/repository.ts'
import { repositoryFor, requireRoute, requireWritingRights } from '../access.ts'
import { budgetChecks, evaluatorChecks, ifGiven, routeChecks, unmatchedGlobs } from '../argument-checks.ts'
import type { ArgumentChecks, CheckingContext, PlanningContext } from '../contract.ts'
import { holdoutNotes } from './holdout.ts'
import { planProtection } from './protection.ts'
import type { ResearchRequest } from './request.ts'
import type { ResearchSpec } from './spec.ts'

export async function planResearch(
  request: ResearchRequest,
  context: PlanningContext,
): Promise<ResearchSpec> {
  const { caller, models } = context
  const settings = context.settings.research
  const registration = findRegistration(settings, request.evaluator_id)
  requireWithin(
    'max_experiments',
    request.max_experiments,
    settings.maxExperiments,
    'research.maxExperiments',
  )
  requireWithin('timeout_ms', request.timeout_ms, settings.maxTimeoutMs, 'research.maxTimeoutMs')
  requireWithin('parallel', request.parallel, settings.maxParallel, 'research.maxParallel')
  const proposers = routesFor(request, settings, caller.route).map((route) => ({
    route,
    price: priceOf(route, context.settings.prices, models.price(route)),
  }))
  const limits = limitsOf(settings, request, proposers)
  requireWritingRights(caller)
  for (const { route } of proposers) await requireRoute(models, route)

  const repository = await repositoryFor(caller, request.repository, gitSettingsOf(settings))
  const branch = settings.branchPrefix + request.run_tag
  await requireFreeBranch(repository, branch)
  const { spec, files, trackedHidden, snapshotNotes } = await planMeasuring(
    registration,
    repository,
    caller,
    context,
  )
  const { protection, notes } = await planProtection(registration, request.mutable_globs, { ...spec, files })
  const {
    max_experiments = settings.defaultMaxExperiments,
    timeout_ms = spec.timeoutMs,
    parallel = 1,
    constraints = [],
  } = request
  return {
    ...spec,
    ...limits,
    objective: request.objective,
    arguments: { ...request, max_experiments, timeout_ms, parallel, constraints },
    tag: request.run_tag,
    branch,
    mutableGlobs: request.mutable_globs,
    protection,
    constraints,
    maxExperiments: max_experiments,
    target: request.target ?? null,
    patience: request.patience ?? null,
    timeoutMs: timeout_ms,
    extendedAt: 0,
    parallel,
    proposers,
    inheritsNotes: request.inherit_notes ?? true,
    maxHandoffChars: settings.maxHandoffChars,
    notes: [
      ...snapshotNotes,
      ...spec.notes,
      ...notes,
      ...holdoutNotes(registration, trackedHidden),
      ...checkMutable(request.mutable_globs, files, registration),
    ],
  }
}

export function researchChecks(request: Partial<ResearchRequest>, context: CheckingContext): ArgumentChecks {
  const { repository, caller } = context
  const settings = context.settings.research
  const routes = routesFor(request, settings, caller.route)
  return {
    ...evaluatorChecks(request, context),
    ...budgetChecks(request, settings, routes, context),
    ...routeChecks('models', routes, context),
    max_experiments: () =>
      requireWithin(
        'max_experiments',
        request.max_experiments,
        settings.maxExperiments,
        'research.maxExperiments',
      ),
    parallel: () => requireWithin('parallel', request.parallel, settings.maxParallel, 'research.maxParallel'),
    run_tag: ifGiven(
      request.run_tag,
      (tag) => repository && requireFreeBranch(repository, settings.branchPrefix + tag),
    ),
    mutable_globs: ifGiven(request.mutable_globs, (globs) => unmatchedGlobs(globs, repository)),
  }
}

function routesFor(
  { models }: Pick<ResearchRequest, 'models'>,
  { provider, model, maxTokens }: ResearchSettings,
  callers: Route,
): Route[] {
  // The caller's effort and reply limit may mean nothing to another model.
  const choices = models ?? (model === undefined ? undefined : [{ provider, model }])
  const routes = choices?.map((choice) => ({ ...choice, provider: choice.provider ?? callers.provider })) ?? [
    callers,
  ]
  return routes.map((route) => (maxTokens === undefined ? route : { ...route, maxTokens }))
}

async function requireFreeBranch(repository: Repository, branch: string): Promise<void> {
  if (!(await isBranchName(repository, branch))) {
    throw new TroupeError(
      msg`"${branch}" cannot name a git branch.`,
      msg`Use a run_tag of letters, digits and dashes.`,
    )
  }
  const clash = await branchInTheWay(repository, branch)
  if (clash === undefined) return
  throw new TroupeError(
    msg`The run's branch would be ${branch}, and the branch ${clash} is in the way.`,
    msg`Use a new run_tag, rename that branch, or change research.branchPrefix.`,
  )
}

function checkMutable(globs: string[], files: string[], registration: Registration): Message[] {
  const mutable = files.filter(matching(globs))
  if (mutable.length === 0) {
    return [
      msg`mutable_globs match no file yet, so agents can only add files. The globs start at the repository's root.`,
    ]
  }
  const isProtected = within(protectedPaths(registration))
  // A glob with a wildcard still lets an agent add files.
  if (!mutable.every(isProtected) || !globs.every((glob) => mutable.includes(glob))) return []
  throw new TroupeError(
    msg`mutable_globs name only ${someOf(mutable)}, which the evaluator protects.`,
    msg`Name the files that are being measured.`,
  )
}
