// Makes room in the working tree for a result, where it holds another of the same run.
import { msg, type Message } from '../../machines/base/message.ts'
import type { CommitRange } from '../base/changes.ts'
import { TroupeError } from '../base/errors.ts'
import { someOf } from '../base/text.ts'
import { committedPaths, heldResults } from './held-result.ts'
import { absentMode, changesBetween, merge, withEntries, type Entry } from './objects.ts'
import type { Workspace } from './schema.ts'
import type { WorkingTree } from './working-tree.ts'

export const takingOut = msg`Taking out the result that was applied earlier`
const editsRemedy = msg`Set your changes to those files aside and try again, or merge the diff by hand.`

export interface Replacement {
  result: string
  /** Every result of the run that the tree may hold. */
  results: string[]
  /** The one that Troupe applied last, of which the person may have kept only a part. */
  recorded: string | undefined
  replaceCommitted?: boolean
}

/**
 * The tree with the result. Earlier ones are taken out, since the mix was never measured, except in the files
 * where they have been committed. `committed` has those files, unless the result builds on that work.
 */
export async function treeWith(
  { base, head: start }: Workspace,
  current: WorkingTree,
  { result, results, recorded, replaceCommitted }: Replacement,
): Promise<{ tree: string; committed: string[] }> {
  const { git, head } = current
  const held = await heldResults(git, current.tree, base, results)
  let [tree, mergeBase] = [current.tree, base]
  const committed = new Set<string>()
  for (const earlier of new Set([...held, recorded ?? result])) {
    if (earlier === result) continue
    const inHead = await committedPaths(git, { head, start }, base, earlier)
    const staying = replaceCommitted ? [] : inHead
    const changes = await changesBetween(git, base, earlier)
    const edited = new Set((await changesBetween(git, earlier, tree)).map(({ path }) => path))
    // Of a result that is no longer whole, only what is beyond doubt its own goes.
    const leaving = changes
      .filter(({ path }) => !staying.includes(path))
      .filter(
        ({ path, from }) =>
          held.includes(earlier) || inHead.includes(path) || (from.mode === absentMode && !edited.has(path)),
      )
    tree = await withoutPaths(
      { ...current, tree },
      base,
      earlier,
      leaving.map(({ path }) => path),
    )

    if ((await git.text(['merge-base', earlier, result])) === earlier)
      mergeBase = await withChanges(current, mergeBase, { from: base, to: earlier }, staying)
    else for (const path of staying) committed.add(path)
  }
  const remedy =
    committed.size === 0
      ? editsRemedy
      : msg`You have committed another result of this run, in ${someOf([...committed], 50)}. To take that out of the working tree, apply with --replace-committed.`
  return {
    tree: await mergeInto({ ...current, tree }, { from: mergeBase, to: result }, msg`This`, remedy),
    committed: [...committed],
  }
}

/** The tree without what the result changed in these files. */
export async function withoutPaths(
  current: WorkingTree,
  base: string,
  result: string,
  paths: string[],
): Promise<string> {
  if (paths.length === 0) return current.tree
  const part = await withChanges(current, base, { from: base, to: result }, paths)
  return mergeInto(current, { from: part, to: base }, takingOut)
}

async function withChanges(
  { git }: WorkingTree,
  tree: string,
  { from, to }: CommitRange,
  paths: string[],
): Promise<string> {
  const wanted = new Set(paths)
  const entries = (await changesBetween(git, from, to)).flatMap(
    ({ path, to: entry }): (Entry & { path: string })[] => (wanted.has(path) ? [{ path, ...entry }] : []),
  )
  return entries.length === 0 ? tree : withEntries(git, `${git.options.indexFile}-part`, tree, entries)
}

export async function mergeInto(
  { git, tree }: WorkingTree,
  { from, to }: CommitRange,
  subject: Message,
  remedy = editsRemedy,
): Promise<string> {
  const merged = await merge(git, from, tree, to)
  if ('tree' in merged) return merged.tree
  // When a file and a folder conflict, git renames the file to `path~<commit>`.
  const paths = merged.conflicts.map((path) => path.replace(/~[0-9a-f]{40,}$/, ''))
  throw new TroupeError(
    msg`${subject} conflicts with the working tree in ${someOf(paths, 50)}.`,
    msg`Nothing was changed. ${remedy}`,
  )
}
