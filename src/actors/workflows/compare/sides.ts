// From a revision that a person typed to the commit that is measured.
import { join } from 'node:path'
import { msg } from '../../../machines/base/message.ts'
import type { DataFolder } from '../../base/data-folder.ts'
import { TroupeError } from '../../base/errors.ts'
import { withScratchFolder } from '../../base/files.ts'
import type { Store } from '../../store/store.ts'
import { absentMode, changesBetween, commitTree, gitlinkMode, withEntries } from '../../workspace/objects.ts'
import { withAncestors, within } from '../../workspace/paths.ts'
import { checkoutOf, storageOf, type Repository } from '../../workspace/repository.ts'
import type { Workspace } from '../../workspace/schema.ts'
import { commitOfAttempt } from './attempts.ts'
import type { Side } from './spec.ts'

export type Revision = Pick<Side, 'revision' | 'commit'>

export async function resolveRevision(
  repository: Repository,
  store: Store,
  revision: string,
): Promise<Revision> {
  const git = checkoutOf(repository)
  const resolve = (name: string): Promise<string> =>
    git.text(['rev-parse', '--quiet', '--verify', '--end-of-options', name], { okCodes: [0, 1, 128] })
  // In two steps, because `:/text` would take the suffix as part of its text. A range gives no single id.
  const id = revision.includes('\0') ? '' : await resolve(commitOfAttempt(store, revision) ?? revision)
  const commit = /^[0-9a-f]+$/.test(id) ? await resolve(`${id}^{commit}`) : ''
  if (commit !== '') return { revision, commit }
  throw new TroupeError(
    msg`"${revision}" names no commit in ${repository.root}.`,
    msg`Name one branch, tag or commit that the repository has. A remote branch needs its remote, as in origin/main.`,
  )
}

/** `workspace` is the working tree's. Both sides take its `evaluatorPaths`, so that one yardstick measures both. */
export async function prepareSide(
  { revision, commit }: Revision,
  workspace: Workspace,
  evaluatorPaths: string[],
  { scratch }: DataFolder,
): Promise<Side> {
  const git = storageOf(workspace.repository)
  const [isNamed, aboveHidden] = [
    within([...evaluatorPaths, ...workspace.hidden]),
    new Set(workspace.hidden.flatMap(withAncestors)),
  ]
  const isEvaluators = (path: string): boolean => isNamed(path) || aboveHidden.has(path)
  const differences = await changesBetween(git, commit, workspace.base)
  const replaced = differences
    .filter(({ path }) => isEvaluators(path))
    .map(({ path, to }) => ({ path, ...to }))
  const tree = await withScratchFolder(scratch, (folder) =>
    withEntries(git, join(folder, 'index'), commit, replaced),
  )
  const measured =
    replaced.length === 0
      ? commit
      : await commitTree(git, tree, commit, "Use the working tree's evaluator files")

  // What the working tree ignores, this commit may track. Its own files must not be overwritten.
  const tracked = differences
    .filter(({ path, from }) => ![absentMode, gitlinkMode].includes(from.mode) && !isEvaluators(path))
    .map(({ path }) => path)
  const [holdsTracked, isUnderTracked] = [new Set(tracked.flatMap(withAncestors)), within(tracked)]
  const dependencies = workspace.dependencies.filter(
    ({ path }) => !holdsTracked.has(path) && !isUnderTracked(path),
  )
  return { revision, commit, measured, tree, dependencies }
}
