// Turns a request into a spec. Everything that can be refused is refused here, before anything is spent.
import { join } from 'node:path'
import { repositoryFor, requireRoute, requireWritingRights } from '../access.ts'
import { TroupeError } from '../errors.ts'
import { gitSettingsOf, limitsOf } from '../limits.ts'
import type { PlanningContext } from '../planning.ts'
import type { Route } from '../ports.ts'
import { listSome } from '../text.ts'
import { lstatIfThere } from '../workspace/files.ts'
import { Fingerprinter, missingDigest, type Fingerprint } from '../workspace/fingerprint.ts'
import { matching, within } from '../workspace/paths.ts'
import { branchesOf, storageOf, type Repository } from '../workspace/repository.ts'
import { surveyWorkspace } from '../workspace/workspace.ts'
import { datasetFiles, fieldDigests, protectedPaths, type Registration } from './registration.ts'
import type { ResearchRequest } from './request.ts'
import type { ResearchSettings } from './settings.ts'
import type { ResearchSpec } from './spec.ts'

export async function planResearch(
  request: ResearchRequest,
  context: PlanningContext,
): Promise<ResearchSpec> {
  const { caller } = context
  const settings = context.settings.research
  const registration = findRegistration(settings, request.evaluator_id)
  const maxExperiments =
    withinCap('max_experiments', request.max_experiments, settings, 'maxExperiments') ??
    settings.defaultMaxExperiments
  const timeoutMs =
    withinCap('timeout_ms', request.timeout_ms, settings, 'maxTimeoutMs') ?? settings.defaultTimeoutMs
  const route = routeFor(settings, caller.route)
  requireWritingRights(caller)
  await requireRoute(context.models, route)

  const repository = await repositoryFor(caller, request.repository, gitSettingsOf(settings))
  const branch = settings.branchPrefix + request.run_tag
  await requireFreeBranch(repository, branch)
  const needs = { copy: registration.evaluatorFiles, link: datasetFiles(registration) }
  const { workspace, files, notes } = await surveyWorkspace(
    context.folder,
    repository,
    context.settings.workspace,
    needs,
  )
  const evaluatorFiles = await fingerprintEvaluator(repository, registration)

  return {
    objective: request.objective,
    arguments: { constraints: [], ...request, max_experiments: maxExperiments, timeout_ms: timeoutMs },
    tag: request.run_tag,
    branch,
    mutableGlobs: request.mutable_globs,
    constraints: request.constraints ?? [],
    maxExperiments,
    target: request.target ?? null,
    timeoutMs,
    route,
    rights: caller.rights,
    workspace,
    ...limitsOf(settings),
    maxHandoffChars: settings.maxHandoffChars,
    evaluator: {
      id: registration.id,
      metricName: registration.metricName,
      direction: registration.metricDirection,
      fields: fieldDigests(registration),
      files: evaluatorFiles,
    },
    notes: [
      ...notes,
      ...checkMutable(request.mutable_globs, files, registration),
      ...checkPaths(registration, repository),
    ],
  }
}

function findRegistration({ evaluatorRegistrations }: ResearchSettings, id: string): Registration {
  const registration = evaluatorRegistrations.find((candidate) => candidate.id === id)
  if (registration !== undefined) return registration
  const ids = evaluatorRegistrations.map((candidate) => candidate.id)
  const howToAdd =
    "a person adds one under research.evaluatorRegistrations, in the row `id: troupe` of the profile's cordis.patch.yml"
  throw new TroupeError(
    `No evaluator has the id "${id}".`,
    ids.length === 0
      ? `None is registered: ${howToAdd}.`
      : `Use one of: ${ids.join(', ')}. Otherwise ${howToAdd}.`,
  )
}

function withinCap(
  name: string,
  value: number | undefined,
  settings: ResearchSettings,
  cap: 'maxExperiments' | 'maxTimeoutMs',
): number | undefined {
  if (value === undefined || value <= settings[cap]) return value
  throw new TroupeError(
    `${name} is ${value}, above the cap of ${settings[cap]}.`,
    `Lower it. A person can raise research.${cap} in the config.`,
  )
}

function routeFor({ provider, model, maxTokens }: ResearchSettings, callers: Route): Route {
  // The caller's effort and reply limit may mean nothing to another model.
  const route = model === undefined ? callers : { provider: provider ?? callers.provider, model }
  return maxTokens === undefined ? route : { ...route, maxTokens }
}

async function requireFreeBranch(repository: Repository, branch: string): Promise<void> {
  const checked = await storageOf(repository).text(
    ['check-ref-format', '--normalize', `refs/heads/${branch}`],
    { okCodes: [0, 1] },
  )
  if (checked !== `refs/heads/${branch}` || branch.startsWith('-')) {
    throw new TroupeError(
      `"${branch}" cannot name a git branch.`,
      'Use a run_tag of letters, digits and dashes.',
    )
  }
  const clash = (await branchesOf(repository)).find(
    (other) => within([other])(branch) || within([branch])(other),
  )
  if (clash === undefined) return
  throw new TroupeError(
    `The run's branch would be ${branch}, and the branch ${clash} is in the way.`,
    'Use a new run_tag, rename that branch, or change research.branchPrefix.',
  )
}

async function fingerprintEvaluator({ root }: Repository, registration: Registration): Promise<Fingerprint> {
  const fingerprint = await new Fingerprinter().take(root, protectedPaths(registration))
  const missing = Object.keys(fingerprint).filter((path) => fingerprint[path] === missingDigest)
  if (registration.cwd !== undefined && !(await lstatIfThere(join(root, registration.cwd))))
    missing.push(registration.cwd)
  if (missing.length === 0) return fingerprint
  throw new TroupeError(
    `The evaluator "${registration.id}" names ${listSome(missing)}, which ${root} does not have.`,
    "Check that this is the right repository, and that the registration's paths start at its root.",
  )
}

function checkMutable(globs: string[], files: string[], registration: Registration): string[] {
  const mutable = files.filter(matching(globs))
  if (mutable.length === 0) {
    return [
      `mutable_globs match no file yet, so agents can only add files. The globs start at the repository's root.`,
    ]
  }
  const isProtected = within(protectedPaths(registration))
  // A glob with a wildcard still lets an agent add files.
  if (!mutable.every(isProtected) || !globs.every((glob) => mutable.includes(glob))) return []
  throw new TroupeError(
    `mutable_globs name only ${listSome(mutable)}, which the evaluator protects.`,
    'Name the files that are being measured.',
  )
}

function checkPaths({ args, environment }: Registration, { root }: Repository): string[] {
  if (![...args, ...Object.values(environment)].some((value) => value.includes(root))) return []
  return [
    `The evaluator names a path inside ${root}, so it reads your checkout there, not the candidate. Make the path relative.`,
  ]
}
