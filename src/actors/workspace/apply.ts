// The only code that writes to the user's working tree. It never touches their index or HEAD.
import { join } from 'node:path'
import type { CommitRange } from '../base/changes.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { TroupeError } from '../base/errors.ts'
import { lstatIfThere } from '../base/files.ts'
import { listSome } from '../base/text.ts'
import type { Applies, ApplyRow } from '../store/applies.ts'
import type { Git } from './git.ts'
import { absentMode, changesBetween, commitTree, merge, pin, withEntries, type Change } from './objects.ts'
import { withAncestors } from './paths.ts'
import { settledHead, storageOf, withApplyLock } from './repository.ts'
import type { Workspace } from './schema.ts'
import { snapshotTree, withScratchIndex } from './snapshot.ts'

export interface ApplyTarget {
  runId: string
  workspace: Workspace
  folder: DataFolder
  applies: Applies
}

/** The working tree as it is now, staged in a scratch index. */
interface Current {
  git: Git
  tree: string
  head: string
}

/**
 * Merges a result into the working tree, or finishes an interrupted apply. Any earlier result of the run is
 * taken out first, since the combination was never measured. Returns the changed paths.
 */
export function applyResult(target: ApplyTarget, result: string): Promise<string[]> {
  const { runId, workspace, folder, applies } = target
  return withApplyLock(folder, workspace.repository, async () => {
    const last = applies.get(runId)
    if (last?.state === 'writing') {
      if (last.result === result) return finishInterrupted(target, last, 'applied')
      throw new TroupeError(
        `An apply of another result of run ${runId} was interrupted.`,
        'Nothing was changed. Take that one back with `apply --undo`, then run this command again.',
      )
    }

    const earlier = last?.state === 'applied' ? last : undefined
    const ranges = [{ from: workspace.base, to: result }, ...(earlier ? [rangeOf(earlier)] : [])]
    return withCurrent(target, ranges, async (current) => {
      const cleared = earlier ? await withoutResult(current, earlier) : current.tree
      const tree = await mergeInto({ ...current, tree: cleared }, workspace.base, result, 'This')
      if (tree === current.tree)
        throw new TroupeError('The working tree already holds this result.', 'Nothing was changed.')
      // The earlier result is removed in a separate write, so that an interruption never leaves parts of both
      // results.
      if (earlier && cleared !== current.tree) await takeOut(target, current, earlier, cleared)
      const row = await saveBoth(target, current, cleared, tree)
      await write(target, { ...current, tree: cleared }, tree, { ...row, result, state: 'applied' })
      return pathsBetween(current, tree)
    })
  })
}

/** Takes the latest apply out of the working tree again, and keeps any edits made since. */
export function undoApply(target: ApplyTarget): Promise<string[]> {
  const { runId, workspace, folder, applies } = target
  return withApplyLock(folder, workspace.repository, async () => {
    const last = applies.get(runId)
    if (last?.state === 'writing') return finishInterrupted(target, last, 'undone')
    if (last?.state !== 'applied') {
      throw new TroupeError(
        `Run ${runId} is not applied, so there is nothing to undo.`,
        'Nothing was changed.',
      )
    }

    return withCurrent(target, [rangeOf(last)], async (current) => {
      const tree = await withoutResult(current, last)
      if (tree === current.tree)
        throw new TroupeError('The working tree no longer holds this result.', 'Nothing was changed.')
      await takeOut(target, current, last, tree)
      return pathsBetween(current, tree)
    })
  })
}

function withoutResult(current: Current, { before, after }: ApplyRow): Promise<string> {
  return mergeInto(current, after, before, 'Taking out the result that was applied earlier')
}

async function takeOut(
  target: ApplyTarget,
  current: Current,
  { result }: ApplyRow,
  tree: string,
): Promise<void> {
  const row = await saveBoth(target, current, tree, current.tree)
  await write(target, current, tree, { ...row, result, state: 'undone' })
}

function rangeOf({ before, after }: ApplyRow): CommitRange {
  return { from: before, to: after }
}

async function pathsBetween({ git, tree }: Current, wanted: string): Promise<string[]> {
  return (await changesBetween(git, tree, wanted)).map(({ path }) => path)
}

/**
 * After an interruption, each file must match its old or its new version, or be absent. Anything else is
 * refused.
 */
function finishInterrupted(
  target: ApplyTarget,
  last: ApplyRow,
  state: 'applied' | 'undone',
): Promise<string[]> {
  return withCurrent(target, [rangeOf(last)], async (current, changes) => {
    const { git, tree } = current
    const differingFrom = async (commit: string): Promise<Set<string>> => {
      const present = (await changesBetween(git, commit, tree)).filter(({ to }) => to.mode !== absentMode)
      return new Set(present.map(({ path }) => path))
    }
    const [notBefore, notAfter] = [await differingFrom(last.before), await differingFrom(last.after)]
    const unexplained = changes
      .map(({ path }) => path)
      .filter((path) => notBefore.has(path) && notAfter.has(path))
    if (unexplained.length > 0) {
      throw new TroupeError(
        `An earlier apply was interrupted, and ${listSome(unexplained)} was half written or has been edited since.`,
        'Nothing was changed. Move those files away, then run this command again.',
      )
    }

    const entries = changes.map(({ path, from, to }) => ({ path, ...(state === 'applied' ? to : from) }))
    const wanted = await withEntries(git, `${git.options.indexFile}-wanted`, tree, entries)
    await write(target, current, wanted, { ...last, state })
    return changes.map(({ path }) => path)
  })
}

async function withCurrent<Result>(
  { workspace: { repository, maxUntrackedBytes }, folder }: ApplyTarget,
  ranges: CommitRange[],
  work: (current: Current, changes: Change[]) => Promise<Result>,
): Promise<Result> {
  const head = await settledHead(repository)
  const storage = storageOf(repository)
  const changes = (await Promise.all(ranges.map(({ from, to }) => changesBetween(storage, from, to)))).flat()
  return withScratchIndex(folder, repository, async (git) => {
    const include = await filesInTheWay(git, repository.root, changes)
    const { tree } = await snapshotTree(git, repository.root, { maxUntrackedBytes, include })
    return work({ git, tree, head }, changes)
  })
}

/** git silently overwrites ignored files. Adding these to the snapshot turns an overwrite into a conflict. */
async function filesInTheWay(git: Git, root: string, changes: Change[]): Promise<string[]> {
  const files = new Set<string>()
  for (const { path } of changes) {
    for (const part of withAncestors(path).reverse()) {
      const stats = await lstatIfThere(join(root, part))
      if (stats?.isDirectory() && part !== path) continue
      if (stats?.isDirectory()) {
        for (const file of await git.fields(['ls-files', '-z', '--others', '--', part])) files.add(file)
      } else if (stats !== undefined) files.add(part)
      break
    }
  }
  return [...files]
}

async function mergeInto({ git, tree }: Current, from: string, to: string, subject: string): Promise<string> {
  const merged = await merge(git, from, tree, to)
  if ('conflicts' in merged) {
    // When a file and a folder conflict, git renames the file to `path~<commit>`.
    const paths = merged.conflicts.map((path) => path.replace(/~[0-9a-f]{40,}$/, ''))
    throw new TroupeError(
      `${subject} conflicts with the working tree in ${listSome(paths, 50)}.`,
      'Nothing was changed. Set your changes to those files aside and try again, or merge the diff by hand.',
    )
  }
  return merged.tree
}

async function saveBoth(
  { runId }: ApplyTarget,
  { git, head }: Current,
  beforeTree: string,
  afterTree: string,
): Promise<Pick<ApplyRow, 'before' | 'after'>> {
  const before = await commitTree(git, beforeTree, head, `The working tree without run ${runId}`)
  const after = await commitTree(git, afterTree, before, `The working tree with run ${runId}`)
  await pin(git, runId, 'before-apply', before)
  await pin(git, runId, 'after-apply', after)
  return { before, after }
}

async function write(
  { runId, applies }: ApplyTarget,
  { git, tree }: Current,
  wanted: string,
  row: ApplyRow,
): Promise<void> {
  const switchTrees = ['read-tree', '-m', '-u', tree, wanted]
  await git.bytes([...switchTrees, '--dry-run'])
  applies.save(runId, { ...row, state: 'writing' })
  await git.bytes(switchTrees)
  applies.save(runId, row)
}
