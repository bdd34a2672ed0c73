// What a model's session may do with repositories and routes.
import { resolve } from 'node:path'
import { TroupeError } from './errors.ts'
import type { Caller, Models, Route } from './ports.ts'
import { isInside } from './workspace/files.ts'
import type { GitSettings } from './workspace/git.ts'
import { findRepository, type Repository } from './workspace/repository.ts'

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
    `This session neither works in ${repository.root} nor may write to it.`,
    'Start a session in that repository, and ask again there.',
  )
}

export function requireWritingRights({ rights }: Caller): void {
  if (rights.sandboxMode !== 'read-only') return
  throw new TroupeError(
    "This session is read-only, and a run's agents get no more rights than the session that starts it.",
    'Switch the session to workspace-write.',
  )
}

export function requireProvider(models: Models, { provider }: Route): void {
  const known = models.providers()
  if (known.includes(provider)) return
  throw new TroupeError(`dsh has no provider "${provider}".`, `Use one of: ${known.join(', ')}.`)
}
