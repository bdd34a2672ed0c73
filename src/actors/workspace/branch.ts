import { msg, type Message } from '../../machines/base/message.ts'
import { someOf } from '../base/text.ts'
import type { Published } from '../store/research-runs.ts'
import type { Git } from './git.ts'
import { uncommittedWork } from './hidden.ts'
import { changesBetween, commitTree, merge } from './objects.ts'
import { within } from './paths.ts'
import { branchesOf, storageOf, type Repository } from './repository.ts'
import type { Workspace } from './schema.ts'

export interface Step {
  parent: string
  commit: string
  message: string
  at: number
}

/**
 * Replays the steps onto the user's HEAD. Their uncommitted work stays off the branch, because the branch may
 * be pushed.
 */
export async function publishBranch(
  git: Git,
  workspace: Workspace,
  branch: string,
  steps: Step[],
  /** Where Troupe left the branch when the run last ended. */
  earlierTip: string | null,
): Promise<Published> {
  const { head } = workspace
  const uncommitted = new Set((await uncommittedWork(git, workspace)).map(({ path }) => path))

  const touched = uncommitted.size === 0 ? [] : await pathsChangedBy(git, steps)
  const shared = touched.filter((path) => uncommitted.has(path))
  const replayed = shared.length > 0 ? { conflicts: shared } : await replay(git, head, steps)
  if ('conflicts' in replayed) {
    const why = msg`the kept changes build on your uncommitted work in ${someOf(replayed.conflicts)}.`
    return unpublished(branch, earlierTip, why)
  }
  const { tip } = replayed

  const existing = await tipOf(git, branch)
  if (existing === '') await git.bytes(['update-ref', `refs/heads/${branch}`, tip, ''])
  // Unlike update-ref, this refuses a branch that is checked out.
  else if (existing === earlierTip && existing !== tip) await git.bytes(['branch', '--force', branch, tip])
  else if (existing !== tip)
    return unpublished(branch, null, msg`someone else made or moved ${branch} during the run.`)
  const note =
    uncommitted.size === 0
      ? null
      : msg`The branch leaves out the uncommitted work that the changes were measured with.`
  return { branch, commit: tip, note }
}

export async function pathsChangedBy(git: Git, steps: Step[]): Promise<string[]> {
  const changes = await Promise.all(steps.map(({ parent, commit }) => changesBetween(git, parent, commit)))
  return [...new Set(changes.flat().map(({ path }) => path))]
}

/** Makes a commit of each step, on top of `onto`. */
export async function replay(
  git: Git,
  onto: string,
  steps: Step[],
): Promise<{ tip: string } | { conflicts: string[] }> {
  const isOnBase = onto === steps[0]?.parent
  let tip = onto
  for (const { parent, commit, message, at } of steps) {
    const merged = isOnBase ? { tree: `${commit}^{tree}` } : await merge(git, parent, tip, commit)
    if ('conflicts' in merged) return merged
    // Fixed dates give the same commits when this runs again after a crash.
    const date = `${Math.floor(at / 1000)} +0000`
    const dated = git.with({ env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date } })
    tip = await commitTree(dated, merged.tree, tip, message)
  }
  return { tip }
}

/**
 * If the run published a branch before it was extended, that branch stays on record so that a discard deletes
 * it.
 */
export function unpublished(branch: string, earlierTip: string | null, why: Message): Published {
  return earlierTip === null
    ? { branch: null, commit: null, note: msg`There is no branch: ${why}` }
    : { branch, commit: earlierTip, note: msg`The branch lacks the latest changes: ${why}` }
}

/** Deletes the branch only if it is as Troupe left it, and checked out nowhere. Returns whether it did. */
export async function withdrawBranch(git: Git, branch: string, commit: string): Promise<boolean> {
  if ((await tipOf(git, branch)) !== commit) return false
  await git.bytes(['branch', '--delete', '--force', branch], { okCodes: [0, 1] })
  return (await tipOf(git, branch)) === ''
}

export function tipOf(git: Git, branch: string): Promise<string> {
  return git.text(['rev-parse', '--quiet', '--verify', `refs/heads/${branch}`], { okCodes: [0, 1] })
}

export async function isBranchName(repository: Repository, branch: string): Promise<boolean> {
  const ref = `refs/heads/${branch}`
  const checked = await storageOf(repository).text(['check-ref-format', '--normalize', ref], {
    okCodes: [0, 1],
  })
  return checked === ref && !branch.startsWith('-') && branch !== 'HEAD'
}

/** git keeps a branch as a file, so `a` and `a/b` cannot both exist. */
export async function branchInTheWay(repository: Repository, branch: string): Promise<string | undefined> {
  return (await branchesOf(repository)).find((other) => within([other])(branch) || within([branch])(other))
}
