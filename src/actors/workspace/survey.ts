// Where a run starts from: a commit of the user's working tree, and what its worktrees need besides.
import { delimiter } from 'node:path'
import { msg, type Message } from '../../machines/base/message.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { someOf } from '../base/text.ts'
import type { WorkspaceSettings } from '../config/workspace.ts'
import { ownBuildFolder, sharedBuildVariables } from './build-folders.ts'
import { findDependencies } from './dependencies.ts'
import { linksAbove, refuseLinksToVisible, splitFolderNote, untrack, withoutHidden } from './hidden.ts'
import { changesBetween, commitTree } from './objects.ts'
import { matching, within } from './paths.ts'
import { editableSources } from './python-path.ts'
import { requireLfsIfUsed, settledHead, type Repository } from './repository.ts'
import type { Workspace } from './schema.ts'
import { snapshotTree, withScratchIndex } from './snapshot.ts'

/** Paths that a run cannot do without, to be copied or linked if the snapshot lacks them, and those to hide. */
export type Needs = Record<'copy' | 'link', string[]> & { hide?: string[] }

export interface Survey {
  workspace: Workspace
  files: string[]
  /** The hidden files that git tracks, and that its history therefore shows. */
  trackedHidden: string[]
  /** What the person should know about the snapshot, before the run spends anything. */
  snapshotNotes: Message[]
  /** The same for the worktrees, whichever commit they hold. */
  worktreeNotes: Message[]
}

export async function surveyWorkspace(
  folder: DataFolder,
  repository: Repository,
  settings: WorkspaceSettings,
  /** The terminal's, if one is asking. */
  environment: Record<string, string> | undefined,
  needs: Needs = { copy: [], link: [] },
): Promise<Survey> {
  const [head] = await Promise.all([settledHead(repository), requireLfsIfUsed(repository)])
  const { root } = repository
  const { setup, maxUntrackedBytes } = settings
  const buildVariables = sharedBuildVariables(environment ?? process.env)
  // A setup installs the package itself.
  const sources = environment && setup === undefined ? editableSources(root, environment) : []
  const PYTHONPATH = [...sources, environment?.PYTHONPATH ?? []].flat().join(delimiter)
  const caches = [...settings.caches, ...(buildVariables.length > 0 ? [ownBuildFolder] : [])]

  const { hide = [] } = needs
  await refuseLinksToVisible(root, hide)
  const links = await linksAbove(root, hide)
  const hidden = [...hide, ...links]

  return withScratchIndex(folder, repository, async (git) => {
    const dependencyGlobs = [...settings.copy, ...settings.link]
    const [isDependency, isHidden] = [matching(dependencyGlobs), within(hidden)]
    const skip = (path: string): boolean => isDependency(path) || isHidden(path)
    const trackedHidden = (await untrack(git, hidden)).filter(within(hide))
    const { tree, leftOut } = await snapshotTree(git, root, { maxUntrackedBytes, skip })
    const differing = (await changesBetween(git, head, tree)).map(({ path }) => path)
    const uncommitted = differing.filter((path) => !isHidden(path))
    const base =
      differing.length === 0 ? head : await commitTree(git, tree, head, 'Uncommitted work at the start')
    const found = await findDependencies(git, root, {
      copy: matching([...settings.copy, ...needs.copy]),
      link: matching([...settings.link, ...needs.link, ...links]),
    })
    const dependencies = await withoutHidden(found, root, hide)
    const files = await git.fields(['ls-files', '-z'])
    const isProvided = within(dependencies.map(({ path }) => path))
    const missing = leftOut
      .filter(({ path }) => !isProvided(path))
      .map(({ path, why }) => msg`${path} (${why})`)

    const snapshotNotes = [
      uncommitted.length > 0 && msg`The run starts from your uncommitted work in ${someOf(uncommitted)}.`,
      missing.length > 0 &&
        msg`Untracked files left out: ${someOf(missing)}. If one is needed, name it in workspace.copy or workspace.link.`,
    ].filter((note) => note !== false)
    const worktreeNotes = [
      splitFolderNote(found, hide),
      sources.length > 0
        ? msg`Your Python environment imports from your checkout, so commands get each worktree's own code first on PYTHONPATH. If the package has compiled parts, build them with workspace.setup.`
        : setup === undefined && files.some(isPythonPackage) && editableInstallWarning,
      buildVariables.length > 0 &&
        msg`${someOf(buildVariables)} would make all worktrees share a build folder, so each gets its own, under ${ownBuildFolder}.`,
    ].filter((note) => note !== false)

    const workspace: Workspace = {
      repository,
      head,
      base,
      baseTree: tree,
      dependencies,
      dependencyGlobs,
      hidden,
      caches,
      setup: setup ? { argv: setup, timeoutMs: settings.setupTimeoutMs, sandbox: settings.sandbox } : null,
      maxUntrackedBytes,
      environment: environment ? { ...environment, ...(PYTHONPATH && { PYTHONPATH }) } : null,
    }
    return { workspace, files, trackedHidden, snapshotNotes, worktreeNotes }
  })
}

const isPythonPackage = matching(['**/{pyproject.toml,setup.py,setup.cfg}'])

const editableInstallWarning = msg`This repository has a Python package. If it is installed editable (pip install -e), commands will import your checkout instead of the candidate. Install it into each worktree with workspace.setup.`
