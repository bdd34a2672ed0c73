// Which of a run's results a tree holds, however it got there.
import type { Git } from './git.ts'
import { absentMode, changesBetween, merge, type Entry } from './objects.ts'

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

/** The results that the tree holds, in their order. One that is only a part of another is left out. */
export async function heldResults(
  git: Git,
  tree: string,
  base: string,
  results: string[],
): Promise<string[]> {
  let held: string[] = []
  for (const result of results) {
    if (!(await holds(git, tree, base, result))) continue
    if ((await Promise.all(held.map((other) => holds(git, other, base, result)))).includes(true)) continue
    const isPart = await Promise.all(held.map((other) => holds(git, result, base, other)))
    held = [...held.filter((_, index) => !isPart[index]), result]
  }
  return held
}

/** The files in which some of the result was committed since `start`, the HEAD that the run began at. */
export async function committedPaths(
  git: Git,
  { head, start }: { head: string; start: string },
  base: string,
  result: string,
): Promise<string[]> {
  const since = new Map((await changesBetween(git, start, head)).map(({ path, to }) => [path, to]))
  async function sharesLine(path: string): Promise<boolean> {
    const [own, theirs] = await Promise.all([
      changedLines(git, base, result, path),
      changedLines(git, start, head, path),
    ])
    return [...own].some((line) => theirs.has(line))
  }

  const committed: string[] = []
  for (const { path, to } of await changesBetween(git, base, result)) {
    const inHead = since.get(path)
    if (inHead === undefined) continue
    if (inHead.id === to.id || (await sharesLine(path))) committed.push(path)
  }
  return committed
}

/** Each with its + or -. A line of punctuation alone says nothing about whose change it is. */
async function changedLines(git: Git, from: string, to: string, path: string): Promise<Set<string>> {
  // Loaded here, because the diff library is large and this file is loaded with the supervisor.
  const { hunksOf } = await import('./diff-pages.ts')
  const lines = (await hunksOf(git, from, to, path)).flatMap((hunk) => hunk.lines)
  return new Set(lines.join('\n').match(/^[+-].*[\p{L}\p{N}].*$/gmu))
}
