// Which of a run's results a tree holds, however it got there.
import type { Git } from './git.ts'
import { absentMode, changesBetween, linesBetween, merge, type Entry } from './objects.ts'

/** Whether merging the change from `base` to `result` into the tree would change nothing. */
export async function holds(git: Git, tree: string, base: string, result: string): Promise<boolean> {
  const [changes, differences] = await Promise.all([
    changesBetween(git, base, result),
    changesBetween(git, result, tree),
  ])
  const inTree = new Map(differences.map(({ path, to }) => [path, to]))
  const unsure = changes.filter(({ path }) => inTree.has(path))
  if (unsure.length === 0) return changes.length > 0
  const isLacking = (found: Entry | undefined, original: Entry): boolean =>
    found?.mode === absentMode || (found?.id === original.id && found.mode === original.mode)
  if (unsure.some(({ path, from }) => isLacking(inTree.get(path), from))) return false
  const merged = await merge(git, base, tree, result)
  return 'tree' in merged && (await changesBetween(git, tree, merged.tree)).length === 0
}

/** One result may be a part of another, so the largest counts. Of equals, the first does. */
export async function heldResult(
  git: Git,
  tree: string,
  base: string,
  results: string[],
): Promise<string | undefined> {
  let largest: { result: string; lines: number } | undefined
  for (const result of results) {
    if (!(await holds(git, tree, base, result))) continue
    const files = await linesBetween(git, base, result)
    const lines = files.reduce((sum, { added, removed }) => sum + 1 + added + removed, 0)
    if (lines > (largest?.lines ?? 0)) largest = { result, lines }
  }
  return largest?.result
}

/** The files in which some of the result was committed since `start`, the HEAD that the run began at. */
export async function committedPaths(
  git: Git,
  { head, start }: { head: string; start: string },
  base: string,
  result: string,
): Promise<string[]> {
  const since = new Set((await changesBetween(git, start, head)).map(({ path }) => path))
  if (since.size === 0) return []
  const without = await merge(git, result, head, base)
  const paths =
    'tree' in without
      ? (await changesBetween(git, head, without.tree)).map(({ path }) => path)
      : (await changesBetween(git, base, result)).map(({ path }) => path)
  return paths.filter((path) => since.has(path))
}
