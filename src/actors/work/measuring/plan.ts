// The part of a run's spec that comes from its evaluator and its repository.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { msg, type Message } from '../../../machines/base/message.ts'
import type { DataFolder } from '../../base/data-folder.ts'
import { TroupeError } from '../../base/errors.ts'
import type { Caller } from '../../base/ports.ts'
import { someOf } from '../../base/text.ts'
import type { Registration } from '../../config/evaluator.ts'
import { limitsOf } from '../../config/limits.ts'
import type { ResearchSettings } from '../../config/research.ts'
import type { Settings } from '../../config/settings.ts'
import { Fingerprinter, type Fingerprint } from '../../workspace/fingerprint.ts'
import type { Repository } from '../../workspace/repository.ts'
import { surveyWorkspace } from '../../workspace/survey.ts'
import { commandsOf, datasetFiles, fieldDigests, protectedPaths } from './registration.ts'
import { planSlurm } from '../slurm/plan.ts'
import { usesSeed } from './seeds.ts'
import type { MeasuredSpec, OwnEvaluator } from './spec.ts'

export interface MeasuringPlan {
  spec: Omit<MeasuredSpec, 'objective' | 'arguments'>
  /** The files of the working tree's snapshot. */
  files: string[]
  /** The hold-out's files that git tracks. */
  trackedHidden: string[]
  /** For a run that measures that snapshot. They are not among the spec's notes. */
  snapshotNotes: Message[]
}

export async function planMeasuring(
  registration: Registration,
  repository: Repository,
  { rights, environment }: Pick<Caller, 'rights' | 'environment'>,
  context: { folder: DataFolder; settings: Settings; ownEvaluator?: OwnEvaluator },
): Promise<MeasuringPlan> {
  const settings = context.settings.research
  if (registration.slots && registration.runner?.kind === 'slurm')
    throw new TroupeError(
      msg`The evaluator "${registration.id}" has both slots and a Slurm runner.`,
      msg`Leave out slots. Slurm gives each job its GPUs, if the options ask for them.`,
    )
  const slurm = await planSlurm(registration.runner, context.folder, environment)
  const hide = registration.holdout?.files
  const needs = { copy: registration.evaluatorFiles, link: datasetFiles(registration), hide }
  const { workspace, files, trackedHidden, snapshotNotes, worktreeNotes } = await surveyWorkspace(
    context.folder,
    repository,
    context.settings.workspace,
    environment,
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
    holdoutFiles: hide && (await new Fingerprinter().take(repository.root, hide)),
    isSeeded: await usesSeed(registration, workspace),
    ...context.ownEvaluator,
  }
  const spec = {
    timeoutMs: settings.defaultTimeoutMs,
    rights,
    slurm,
    workspace,
    evaluator,
    ...limitsOf(settings, {}, []),
    notes: [...worktreeNotes, ...checkPaths(registration, repository)],
  }
  return { spec, files, trackedHidden, snapshotNotes }
}

export function findRegistration({ evaluatorRegistrations }: ResearchSettings, id: string): Registration {
  const registration = evaluatorRegistrations.find((candidate) => candidate.id === id)
  if (registration !== undefined) return registration
  const ids = evaluatorRegistrations.map((candidate) => candidate.id)
  const howToAdd = msg`a person adds one in Troupe's web page, or under research.evaluatorRegistrations, in the row \`id: troupe\` of the profile's cordis.patch.yml`
  throw new TroupeError(
    msg`No evaluator has the id "${id}".`,
    ids.length === 0
      ? msg`None is registered: ${howToAdd}. An agent can draft one with draft_evaluator.`
      : msg`Use one of: ${ids.join(', ')}. Otherwise ${howToAdd}.`,
  )
}

async function fingerprintEvaluator(
  repository: Repository,
  registration: Registration,
): Promise<Fingerprint> {
  await requireEvaluatorFiles(repository, registration)
  return new Fingerprinter().take(repository.root, protectedPaths(registration))
}

export async function requireEvaluatorFiles({ root }: Repository, registration: Registration): Promise<void> {
  const paths = [
    ...protectedPaths(registration),
    ...(registration.holdout?.files ?? []),
    ...(registration.cwd === undefined ? [] : [registration.cwd]),
  ]
  const missing = paths.filter((path) => !existsSync(join(root, path)))
  if (missing.length === 0) return
  throw new TroupeError(
    msg`The evaluator "${registration.id}" names ${someOf(missing)}, which ${root} does not have.`,
    msg`Check that this is the right repository, and that the registration's paths start at its root.`,
  )
}

function checkPaths(registration: Registration, { root }: Repository): Message[] {
  const words = [
    ...commandsOf(registration).flatMap(({ args }) => args),
    ...Object.values(registration.environment),
  ]
  if (!words.some((word) => word.includes(root))) return []
  return [
    msg`The evaluator names a path inside ${root}, so it reads your checkout there, not the candidate. Make the path relative.`,
  ]
}
