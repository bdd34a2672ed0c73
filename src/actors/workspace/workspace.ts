// Where a run starts from: a commit of the user's working tree, and what its worktrees need besides.
import { z } from 'zod'
import type { DataFolder } from '../base/data-folder.ts'
import { listSome } from '../base/text.ts'
import type { WorkspaceSettings } from '../config/workspace.ts'
import { dependencySchema, findDependencies } from './dependencies.ts'
import { changesBetween, commitTree } from './objects.ts'
import { matching, within } from './paths.ts'
import { repositorySchema, requireLfsIfUsed, settledHead, type Repository } from './repository.ts'
import { snapshotTree, withScratchIndex } from './snapshot.ts'

export const workspaceSchema = z.object({
  repository: repositorySchema,
  head: z.string(),
  /** HEAD itself if nothing was uncommitted. */
  base: z.string(),
  baseTree: z.string(),
  supplies: z.array(dependencySchema),
  /** `copy` and `link`. New files that match stay out of every commit. */
  supplyGlobs: z.array(z.string()),
  caches: z.array(z.string()),
  setup: z.object({ argv: z.array(z.string()), timeoutMs: z.number(), sandbox: z.boolean() }).nullable(),
  maxUntrackedBytes: z.number(),
})
export type Workspace = z.infer<typeof workspaceSchema>

/** Paths that a run cannot do without, to be supplied if the snapshot lacks them. */
export type Needs = Record<'copy' | 'link', string[]>

export interface Survey {
  workspace: Workspace
  files: string[]
  /** What the person should know before the run spends anything. */
  notes: string[]
}

export async function surveyWorkspace(
  folder: DataFolder,
  repository: Repository,
  settings: WorkspaceSettings,
  needs: Needs = { copy: [], link: [] },
): Promise<Survey> {
  const [head] = await Promise.all([settledHead(repository), requireLfsIfUsed(repository)])
  const { root } = repository
  const { caches, setup, maxUntrackedBytes } = settings

  return withScratchIndex(folder, repository, async (git) => {
    const supplyGlobs = [...settings.copy, ...settings.link]
    const skip = matching(supplyGlobs)
    const { tree, leftOut } = await snapshotTree(git, root, { maxUntrackedBytes, skip })
    const uncommitted = (await changesBetween(git, head, tree)).map(({ path }) => path)
    const base =
      uncommitted.length === 0 ? head : await commitTree(git, tree, head, 'Uncommitted work at the start')
    const supplies = await findDependencies(git, root, {
      copy: matching([...settings.copy, ...needs.copy]),
      link: matching([...settings.link, ...needs.link]),
    })
    const files = await git.fields(['ls-files', '-z'])
    const isProvided = within(supplies.map(({ path }) => path))
    const missing = leftOut.filter(({ path }) => !isProvided(path)).map(({ path, why }) => `${path} (${why})`)

    const notes = [
      uncommitted.length > 0 && `The run starts from your uncommitted work in ${listSome(uncommitted)}.`,
      missing.length > 0 &&
        `Untracked files left out: ${listSome(missing)}. If one is needed, name it in workspace.copy or workspace.link.`,
      setup === undefined && files.some(isPythonPackage) && editableInstallWarning,
    ].filter((note) => note !== false)

    const workspace: Workspace = {
      repository,
      head,
      base,
      baseTree: tree,
      supplies,
      supplyGlobs,
      caches,
      setup: setup ? { argv: setup, timeoutMs: settings.setupTimeoutMs, sandbox: settings.sandbox } : null,
      maxUntrackedBytes,
    }
    return { workspace, files, notes }
  })
}

const isPythonPackage = matching(['**/{pyproject.toml,setup.py,setup.cfg}'])

const editableInstallWarning =
  'This repository has a Python package. If it is installed editable (pip install -e), commands will import ' +
  'your checkout instead of the candidate. Install it into each worktree with workspace.setup.'
