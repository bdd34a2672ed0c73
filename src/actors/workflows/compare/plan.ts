import { posix } from 'node:path'
import { english, msg, type Message } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { someOf } from '../../base/text.ts'
import type { Registration } from '../../config/evaluator.ts'
import { gitSettingsOf, limitsOf, requireWithin } from '../../config/limits.ts'
import { findRegistration, planMeasuring } from '../../work/measuring/plan.ts'
import { protectedPaths } from '../../work/measuring/registration.ts'
import { traceCheck } from '../../work/protection/check-scripts.ts'
import { readManifest, scriptsOf } from '../../work/protection/manifest.ts'
import { sourcesOf } from '../../work/protection/sources.ts'
import { absentMode, changesBetween, gitlinkMode, type Change, type Entry } from '../../workspace/objects.ts'
import { matching } from '../../workspace/paths.ts'
import { storageOf } from '../../workspace/repository.ts'
import type { Workspace } from '../../workspace/schema.ts'
import type { Survey } from '../../workspace/survey.ts'
import { repositoryFor, requireWritingRights } from '../access.ts'
import { budgetChecks, evaluatorChecks, ifGiven } from '../argument-checks.ts'
import type { ArgumentChecks, CheckingContext, PlanningContext } from '../contract.ts'
import type { CompareRequest } from './request.ts'
import { prepareSide, resolveRevision } from './sides.ts'
import type { CompareSpec } from './spec.ts'

export async function planCompare(request: CompareRequest, context: PlanningContext): Promise<CompareSpec> {
  const { caller, folder } = context
  const settings = context.settings.research
  const registration = findRegistration(settings, request.evaluator_id)
  requireWithin('timeout_ms', request.timeout_ms, settings.maxTimeoutMs, 'research.maxTimeoutMs')
  const limits = limitsOf(settings, request, [])
  requireWritingRights(caller)

  const repository = await repositoryFor(caller, request.repository, gitSettingsOf(settings))
  const baseRevision = await resolveRevision(repository, context.store, request.base)
  const candidateRevision =
    request.candidate === undefined
      ? undefined
      : await resolveRevision(repository, context.store, request.candidate)
  const { spec, files, snapshotNotes } = await planMeasuring(registration, repository, caller, context)
  const { workspace } = spec
  const paths = protectedPaths(registration)
  const base = await prepareSide(baseRevision, workspace, paths, folder)
  const candidate = await prepareSide(
    candidateRevision ?? { revision: null, commit: workspace.base },
    workspace,
    paths,
    folder,
  )
  const changes = await changesBetween(storageOf(repository), base.tree, candidate.tree)
  refuseSubmodules(changes)

  const { timeout_ms = spec.timeoutMs } = request
  return {
    ...spec,
    ...limits,
    objective: english(objectiveOf(request.candidate ?? null, request.base, registration.id)),
    arguments: { ...request, timeout_ms },
    timeoutMs: timeout_ms,
    workspace: { ...workspace, base: base.measured, baseTree: base.tree },
    sides: { base, candidate },
    maxPairs: Math.floor(registration.maxConfirmRuns / 2),
    notes: [
      ...(candidateRevision === undefined ? snapshotNotes : []),
      ...spec.notes,
      ...notesOn(
        changes.map(({ path }) => path),
        await changedScripts(changes, registration, { workspace, files }),
        workspace,
      ),
    ],
  }
}

export function compareChecks(request: Partial<CompareRequest>, context: CheckingContext): ArgumentChecks {
  const { repository, settings } = context
  async function resolves(revision: string): Promise<void> {
    if (repository !== undefined) await resolveRevision(repository, context.store, revision)
  }
  return {
    ...evaluatorChecks(request, context),
    ...budgetChecks(request, settings.research, [], context),
    base: ifGiven(request.base, resolves),
    candidate: ifGiven(request.candidate, resolves),
  }
}

export function objectiveOf(candidate: string | null, base: string, evaluator: string): Message {
  return msg`Compare ${candidate ?? msg`the working tree`} with ${base}, by ${evaluator}.`
}

/** A worktree gets a copy of the checkout's submodules, so such a difference would never be measured. */
function refuseSubmodules(changes: Change[]): void {
  const moved = changes.filter(({ from, to }) => from.mode === gitlinkMode && to.mode === gitlinkMode)
  if (moved.length === 0) return
  throw new TroupeError(
    msg`The two sides have the submodule ${someOf(moved.map(({ path }) => path))} at different commits, and both would be measured with your checkout's copy.`,
    msg`Compare two commits that agree on it, or compare within the submodule's own repository.`,
  )
}

const isLockfile = matching([
  '**/{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,uv.lock,poetry.lock,requirements*.txt,Gemfile.lock}',
])

/** The scripts that the evaluator runs, and that the two sides do not share. */
async function changedScripts(
  changes: Change[],
  { command, args, cwd = '.' }: Registration,
  survey: Pick<Survey, 'workspace' | 'files'>,
): Promise<string[]> {
  const { files, packageScripts } = await traceCheck([command, ...args], sourcesOf(survey), cwd)
  const named = new Set([...files, ...[command, ...args].map((word) => posix.join(cwd, word))])
  const git = storageOf(survey.workspace.repository)
  async function scriptsIn({ mode, id }: Entry): Promise<string> {
    const scripts = scriptsOf(
      mode === absentMode ? undefined : readManifest(await git.text(['cat-file', 'blob', id])),
    )
    return JSON.stringify(packageScripts.map((name) => scripts[name]))
  }
  const differing = []
  for (const { path, from, to } of changes) {
    const isManifest = packageScripts.length > 0 && posix.basename(path) === 'package.json'
    if (isManifest && (await scriptsIn(from)) !== (await scriptsIn(to)))
      throw new TroupeError(
        msg`The two sides have different scripts for the evaluator in ${path}, so they would not run the same benchmark.`,
        msg`To give both your working tree's ${path}, add it to evaluatorFiles, or name it with --protect.`,
      )
    if (!isManifest && named.has(path)) differing.push(path)
  }
  return differing
}

function notesOn(changed: string[], scripts: string[], { setup }: Workspace): Message[] {
  const lockfiles = setup === null ? changed.filter(isLockfile) : []
  return [
    changed.length === 0 &&
      msg`The two sides have the same files, once both have the working tree's evaluator files.`,
    scripts.length > 0 &&
      msg`The evaluator's command names ${someOf(scripts)}, which differs between the sides. If it is the benchmark and not the code under test, add it to evaluatorFiles, or name it with --protect.`,
    lockfiles.length > 0 &&
      msg`${someOf(lockfiles)} differs between the sides, but both use the dependencies that you have installed. Set workspace.setup to install each side's own.`,
  ].filter((note) => note !== false)
}
