// The only code that writes to the user's working tree. It never touches their index or HEAD.
import { join } from 'node:path'
import { msg } from '../../machines/base/message.ts'
import type { CommitRange } from '../base/changes.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { TroupeError } from '../base/errors.ts'
import { someOf } from '../base/text.ts'
import type { Applies, ApplyRow } from '../store/applies.ts'
import { mergeInto, takingOut, treeWith, withoutPaths } from './earlier-results.ts'
import { backUp, restoreBackups } from './file-backups.ts'
import { committedPaths, heldResults, holds } from './held-result.ts'
import { absentMode, changesBetween, commitTree, pin, withEntries, type Change } from './objects.ts'
import { settledHead, withApplyLock } from './repository.ts'
import type { Workspace } from './schema.ts'
import { withWorkingTree, type WorkingTree } from './working-tree.ts'

export interface ApplyTarget {
  runId: string
  workspace: Workspace
  folder: DataFolder
  applies: Applies
  /** The commits of the run that the working tree may hold already. */
  results: string[]
}

export interface ApplyOptions {
  /** Take an earlier result of the run out of the working tree even where it has been committed. */
  replaceCommitted?: boolean
  /** Change nothing. */
  dryRun?: boolean
}

export interface Applied {
  /** Every file that changes. */
  paths: string[]
  /** The files in which another result of the run stays, because it has been committed. */
  committed: string[]
}

/** Merges a result into the working tree, in one write, or finishes an interrupted apply. */
export function applyResult(target: ApplyTarget, result: string, options: ApplyOptions): Promise<Applied> {
  const { runId, workspace, folder, applies } = target
  return withApplyLock(folder, workspace.repository, async () => {
    const last = applies.get(runId)
    if (last?.state === 'writing') {
      if (last.result === result)
        return { paths: await finishInterrupted(target, last, 'applied', options), committed: [] }
      throw new TroupeError(
        msg`An apply of another result of run ${runId} was interrupted.`,
        msg`Nothing was changed. Take that one back with \`apply --undo\`, then run this command again.`,
      )
    }

    return withCurrent(target, rangesOf(target, [result, ...target.results]), async (current) => {
      const recorded = last?.state === 'applied' ? last.result : undefined
      const { tree, committed } = await treeWith(workspace, current, {
        ...options,
        result,
        results: target.results,
        recorded,
      })
      if (tree === current.tree)
        throw new TroupeError(msg`The working tree already holds this result.`, msg`Nothing was changed.`)
      if (!options.dryRun) {
        const row = await saveBoth(target, current, current.tree, tree)
        await write(target, current, tree, { ...row, result, state: 'applied' })
      }
      return { paths: await pathsBetween(current, tree), committed }
    })
  })
}

/** Returns the working tree to what it was before the latest apply, and keeps any edits made since. */
export function undoApply(target: ApplyTarget, options: ApplyOptions): Promise<string[]> {
  const { runId, workspace, folder, applies, results } = target
  return withApplyLock(folder, workspace.repository, async () => {
    const last = applies.get(runId)
    if (last?.state === 'writing') return finishInterrupted(target, last, 'undone', options)
    const recorded = last?.state === 'applied' ? last : undefined

    return withCurrent(
      target,
      recorded ? [rangeOf(recorded)] : rangesOf(target, results),
      async (current) => {
        const { result, tree } = await (recorded
          ? beforeApply(target, current, recorded)
          : withoutUncommitted(target, current))
        if (tree === current.tree)
          throw new TroupeError(msg`The working tree no longer holds this result.`, msg`Nothing was changed.`)
        if (!options.dryRun) {
          const row = await saveBoth(target, current, tree, current.tree)
          await write(target, current, tree, { ...row, result, state: 'undone' })
        }
        return pathsBetween(current, tree)
      },
    )
  })
}

interface Undone {
  result: string
  tree: string
}

async function beforeApply(
  { workspace: { base, head: start } }: ApplyTarget,
  current: WorkingTree,
  { result, before, after }: ApplyRow,
): Promise<Undone> {
  const { git, tree, head } = current
  // Then the committed lines may well be the person's own, as on another branch.
  const isDoubtful =
    !(await holds(git, tree, base, result)) &&
    (await committedPaths(git, { head, start }, before, after)).length > 0
  return {
    result,
    tree: isDoubtful ? tree : await mergeInto(current, { from: after, to: before }, takingOut),
  }
}

/** Takes out a result that an undo has brought back, or that the person has put in by hand. */
async function withoutUncommitted(
  { runId, results, workspace: { base, head: start } }: ApplyTarget,
  current: WorkingTree,
): Promise<Undone> {
  const { git, tree, head } = current
  const held = await heldResults(git, tree, base, results)
  for (const result of held) {
    const committed = await committedPaths(git, { head, start }, base, result)
    const paths = (await changesBetween(git, base, result))
      .map(({ path }) => path)
      .filter((path) => !committed.includes(path))
    if (paths.length > 0) return { result, tree: await withoutPaths(current, base, result, paths) }
  }
  if (held.length === 0)
    throw new TroupeError(
      msg`Run ${runId} is not applied, so there is nothing to undo.`,
      msg`Nothing was changed.`,
    )
  throw new TroupeError(
    msg`You have committed the result of run ${runId}, and there is no later apply to undo.`,
    msg`Nothing was changed. Use \`git revert\` to take a commit back.`,
  )
}

function rangeOf({ before, after }: ApplyRow): CommitRange {
  return { from: before, to: after }
}

function rangesOf({ workspace }: ApplyTarget, results: string[]): CommitRange[] {
  return results.map((to) => ({ from: workspace.base, to }))
}

async function pathsBetween({ git, tree }: WorkingTree, wanted: string): Promise<string[]> {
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
  { dryRun }: ApplyOptions,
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
        msg`An earlier apply was interrupted, and ${someOf(unexplained)} was half written or has been edited since.`,
        msg`Nothing was changed. Move those files away, then run this command again.`,
      )
    }

    const entries = changes.map(({ path, from, to }) => ({ path, ...(state === 'applied' ? to : from) }))
    const wanted = await withEntries(git, `${git.options.indexFile}-wanted`, tree, entries)
    if (!dryRun) await write(target, current, wanted, { ...last, state })
    return changes.map(({ path }) => path)
  })
}

async function withCurrent<Result>(
  { workspace, folder }: ApplyTarget,
  ranges: CommitRange[],
  work: (current: WorkingTree, changes: Change[]) => Promise<Result>,
): Promise<Result> {
  return withWorkingTree({ workspace, folder, head: await settledHead(workspace.repository) }, ranges, work)
}

async function saveBoth(
  { runId }: ApplyTarget,
  { git, head }: WorkingTree,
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
  { runId, applies, folder, workspace }: ApplyTarget,
  { git, tree }: WorkingTree,
  wanted: string,
  row: ApplyRow,
): Promise<void> {
  const switchTrees = ['read-tree', '-m', '-u', tree, wanted]
  await git.bytes([...switchTrees, '--dry-run'])
  const changes = await changesBetween(git, tree, wanted)
  const [{ root }, backups] = [workspace.repository, join(folder.logs, runId, 'before-apply')]
  await backUp(changes, root, backups)
  applies.save(runId, { ...row, state: 'writing' })
  await git.bytes(switchTrees)
  await restoreBackups(changes, root, backups)
  applies.save(runId, row)
}
