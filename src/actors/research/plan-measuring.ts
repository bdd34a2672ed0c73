// The part of a run's spec that comes from its evaluator and its repository.
import { join } from 'node:path'
import { TroupeError } from '../errors.ts'
import { limitsOf } from '../limits.ts'
import type { PlanningContext } from '../planning.ts'
import type { Rights } from '../ports.ts'
import { listSome } from '../text.ts'
import { lstatIfThere } from '../workspace/files.ts'
import { Fingerprinter, missingDigest, type Fingerprint } from '../workspace/fingerprint.ts'
import type { Repository } from '../workspace/repository.ts'
import { surveyWorkspace } from '../workspace/workspace.ts'
import { datasetFiles, fieldDigests, protectedPaths, type Registration } from './registration.ts'
import type { ResearchSettings } from './settings.ts'
import type { ResearchSpec } from './spec.ts'

/** A run that measures the baseline, and makes no attempt. */
export async function planMeasuring(
  registration: Registration,
  repository: Repository,
  rights: Rights,
  context: Pick<PlanningContext, 'folder' | 'settings'>,
): Promise<{ spec: ResearchSpec; files: string[] }> {
  const settings = context.settings.research
  const needs = { copy: registration.evaluatorFiles, link: datasetFiles(registration) }
  const { workspace, files, notes } = await surveyWorkspace(
    context.folder,
    repository,
    context.settings.workspace,
    needs,
  )
  const { id, metricName, metricDirection: direction, repeats } = registration
  const evaluator = {
    id,
    metricName,
    direction,
    isKnownNoisy: repeats !== 'auto' && repeats > 1,
    fields: fieldDigests(registration),
    files: await fingerprintEvaluator(repository, registration),
  }
  const spec = {
    objective: `Try the evaluator ${id}.`,
    arguments: {},
    tag: '',
    branch: '',
    mutableGlobs: [],
    constraints: [],
    maxExperiments: 0,
    target: null,
    patience: null,
    extendedAt: 0,
    parallel: 1,
    proposers: [],
    timeoutMs: settings.defaultTimeoutMs,
    maxHandoffChars: settings.maxHandoffChars,
    rights,
    workspace,
    evaluator,
    ...limitsOf(settings, {}, []),
    notes: [...notes, ...checkPaths(registration, repository)],
  }
  return { spec, files }
}

export function findRegistration({ evaluatorRegistrations }: ResearchSettings, id: string): Registration {
  const registration = evaluatorRegistrations.find((candidate) => candidate.id === id)
  if (registration !== undefined) return registration
  const ids = evaluatorRegistrations.map((candidate) => candidate.id)
  const howToAdd =
    "a person adds one in Troupe's web page, or under research.evaluatorRegistrations, in the row `id: troupe` of the profile's cordis.patch.yml"
  throw new TroupeError(
    `No evaluator has the id "${id}".`,
    ids.length === 0
      ? `None is registered: ${howToAdd}.`
      : `Use one of: ${ids.join(', ')}. Otherwise ${howToAdd}.`,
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

function checkPaths({ args, gates, environment }: Registration, { root }: Repository): string[] {
  if (
    ![...args, ...gates.flatMap((gate) => gate.args), ...Object.values(environment)].some((value) =>
      value.includes(root),
    )
  )
    return []
  return [
    `The evaluator names a path inside ${root}, so it reads your checkout there, not the candidate. Make the path relative.`,
  ]
}
