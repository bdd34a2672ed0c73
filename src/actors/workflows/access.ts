// What a model's session may do with repositories and routes.
import { resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { msg } from '../../machines/base/message.ts'
import { TroupeError } from '../base/errors.ts'
import { isInside } from '../base/files.ts'
import type { Caller, Models, Route } from '../base/ports.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import type { GitSettings } from '../workspace/git.ts'
import { findRepository, type Repository } from '../workspace/repository.ts'

export function mayUse(caller: Caller, root: string): boolean {
  return isInside(root, caller.cwd) || caller.mayWrite(root)
}

export async function repositoryFor(
  caller: Caller,
  named: string | undefined,
  git: GitSettings,
): Promise<Repository> {
  const repository = await findRepository(resolve(caller.cwd, named ?? '.'), git)
  if (mayUse(caller, repository.root)) return repository
  throw new TroupeError(
    msg`This session neither works in ${repository.root} nor may write to it.`,
    msg`Start a session in that repository, and ask again there.`,
  )
}

export function requireWritingRights({ rights }: Caller): void {
  if (rights.sandboxMode !== 'read-only') return
  throw new TroupeError(
    msg`This session is read-only, and a run gets no more rights than the session that starts it.`,
    msg`Switch the session to workspace-write.`,
  )
}

/** A model's id is not checked: dsh's lists of models are only advice. */
export async function requireRoute(models: Models, route: Route): Promise<void> {
  const { provider, model, effort } = route
  const known = models.providers()
  if (!known.includes(provider))
    throw new TroupeError(msg`dsh has no provider "${provider}".`, msg`Use one of: ${known.join(', ')}.`)
  if (effort === undefined) return
  const efforts = await models.efforts(route)
  if (efforts.includes(effort)) return
  throw new TroupeError(
    msg`${model} does not support the effort "${effort}".`,
    efforts.length === 0 ? msg`Leave the effort out.` : msg`Use one of: ${efforts.join(', ')}.`,
  )
}

/** A resume may repeat the run's arguments, but not change them. */
export async function requireSameArguments(
  spec: RunSpec,
  request: { repository?: string },
  caller: Caller,
): Promise<void> {
  const { root, git } = spec.workspace.repository
  const repository = request.repository && (await repositoryFor(caller, request.repository, git)).root
  const stored: Record<string, unknown> = { ...spec.arguments, repository: root }
  const differing = Object.entries({ ...request, repository })
    .filter(([name, value]) => value !== undefined && !isDeepStrictEqual(value, stored[name]))
    .map(([name]) => `${name} (it is ${JSON.stringify(stored[name] ?? null)})`)
  if (differing.length === 0) return
  throw new TroupeError(
    msg`A run resumes as it was started, and these arguments differ: ${differing.join(', ')}.`,
    msg`The run is unchanged. Call again with only resume_run_id.`,
  )
}
