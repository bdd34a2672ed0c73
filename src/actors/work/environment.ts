// The variables of what runs in a worktree.
import { environmentWithoutSecrets } from '../process/environment.ts'
import { buildVariablesFor } from '../workspace/build-folders.ts'
import { pythonPathIn } from '../workspace/python-path.ts'
import type { Workspace } from '../workspace/schema.ts'

/** These belong to one shell or one screen, and bash refuses to set some of them. */
const shellsOwn = /^(_|(OLD)?PWD|SHLVL|SHELLOPTS|BASH\w*|E?UID|PPID|PS\d|\w*(TERM|PAGER|COLOR)\w*)$/

export function commandEnvironment(
  { environment, repository }: Workspace,
  worktree: string,
): Record<string, string> {
  const variables = environment ?? environmentWithoutSecrets()
  const { PYTHONPATH } = variables
  return {
    ...variables,
    ...buildVariablesFor(worktree, variables),
    ...(PYTHONPATH && { PYTHONPATH: pythonPathIn(worktree, repository.root, PYTHONPATH) }),
  }
}

/** What an agent's shell needs on top of the host's variables. */
export function agentVariables(workspace: Workspace, worktree: string): Record<string, string> {
  const differing = Object.entries(commandEnvironment(workspace, worktree)).filter(
    ([name, value]) => value !== process.env[name] && /^[A-Za-z_]\w*$/.test(name) && !shellsOwn.test(name),
  )
  return Object.fromEntries(differing)
}
