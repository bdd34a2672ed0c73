// A run's result as a branch of the person's own, which they can push.
import { posix } from 'node:path'
import { msg, type Message } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import { TroupeError } from '../base/errors.ts'
import { someOf } from '../base/text.ts'
import type { ReviewBranch } from '../store/review-branches.ts'
import { branchInTheWay, isBranchName, pathsChangedBy, replay, tipOf, type Step } from './branch.ts'
import type { Git } from './git.ts'
import { changesBetween, type Change } from './objects.ts'
import { checkoutOf, settledHead, storageOf, type Repository } from './repository.ts'
import type { Workspace } from './schema.ts'

export interface MadeBranch extends ReviewBranch {
  notes: Message[]
}

const refersToFile = /\b(import|from|require|include|use|mod|source|load)\b|["'][^"'\s]{1,200}\.\w+["']/

/** It starts at the commit that the run did, or at HEAD once the person has committed work that the run began with. */
export async function makeReviewBranch(
  workspace: Workspace,
  name: string,
  steps: Step[],
): Promise<MadeBranch> {
  const { repository, head, base } = workspace
  if (!(await isBranchName(repository, name)))
    throw new TroupeError(
      msg`"${name}" cannot name a git branch.`,
      msg`Use a name of letters, digits and dashes.`,
    )
  const git = storageOf(repository).with({ env: await identityIn(repository) })

  const began = await changesBetween(git, head, base)
  const now = began.length === 0 ? head : await settledHead(repository)
  const uncommitted = await stillUncommitted(repository, began, head, now)
  const needed = await neededBy(git, steps, uncommitted)
  if (needed.length > 0)
    throw new TroupeError(
      msg`The result builds on your uncommitted work in ${someOf(needed, 50)}.`,
      msg`Commit those files first, and then make the branch again.`,
    )

  const onto = uncommitted.length < began.length ? now : head
  const replayed = await replay(git, onto, steps)
  if ('conflicts' in replayed)
    throw new TroupeError(
      msg`The result conflicts with your commits in ${someOf(replayed.conflicts)}.`,
      msg`Check out a commit that has those files as the run began with them, and make the branch again.`,
    )
  const { tip } = replayed
  if ((await changesBetween(git, onto, tip)).length === 0)
    throw new TroupeError(msg`Your HEAD holds this result already.`, msg`Push the branch that you are on.`)
  await createBranch(git, repository, name, tip)
  const leftOut = msg`The branch leaves out your uncommitted work in ${someOf(uncommitted)}, which the result was measured with.`
  return {
    name,
    base: onto,
    tip,
    result: present(steps.at(-1)).commit,
    notes: uncommitted.length === 0 ? [] : [leftOut],
  }
}

/** A file counts as committed if HEAD has it as the run did, or if it was edited further and then committed. */
async function stillUncommitted(
  repository: Repository,
  began: Change[],
  head: string,
  now: string,
): Promise<string[]> {
  if (head === now) return began.map(({ path }) => path)
  const since = new Map(
    (await changesBetween(storageOf(repository), head, now)).map(({ path, to }) => [path, to]),
  )
  const status = [
    '--no-optional-locks',
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=no',
  ]
  const dirty = new Set((await checkoutOf(repository).fields(status)).map((line) => line.slice(3)))
  return began
    .filter(({ path, to }) => !since.has(path) || (since.get(path)?.id !== to.id && dirty.has(path)))
    .map(({ path }) => path)
}

/** The files that the result changes, and those that a changed file names, as an import does. */
async function neededBy(git: Git, steps: Step[], uncommitted: string[]): Promise<string[]> {
  if (uncommitted.length === 0) return []
  const changed = new Set(await pathsChangedBy(git, steps))
  const changes = await changesBetween(git, present(steps[0]).parent, present(steps.at(-1)).commit)
  const words = new Set<string>()
  for (const { to } of changes.filter((change) => change.to.mode.startsWith('100'))) {
    const lines = (await git.text(['cat-file', 'blob', to.id]))
      .split('\n')
      .filter((line) => refersToFile.test(line))
    for (const word of lines.join('\n').match(/[\p{L}\d_-]+/gu) ?? []) words.add(word)
  }
  return uncommitted.filter((path) => changed.has(path) || words.has(moduleName(path)))
}

function moduleName(path: string): string {
  const { dir, name } = posix.parse(path)
  return /^(index|__init__|mod)$/.test(name) ? posix.basename(dir) : (name.split('.')[0] ?? '')
}

/** git would make one up from the machine's name, which must not be pushed. */
async function identityIn(repository: Repository): Promise<Record<string, string>> {
  const git = checkoutOf(repository)
  const setting = (key: string): Promise<string> => git.text(['config', '--get', key], { okCodes: [0, 1] })
  const identity: Record<string, string> = {}
  for (const role of ['author', 'committer'])
    for (const field of ['name', 'email']) {
      const variable = `GIT_${role}_${field}`.toUpperCase()
      identity[variable] =
        process.env[variable] || (await setting(`${role}.${field}`)) || (await setting(`user.${field}`))
    }
  if (Object.values(identity).every(Boolean)) return identity
  throw new TroupeError(
    msg`git does not know your name and email address.`,
    msg`Set them with \`git config user.name\` and \`git config user.email\`.`,
  )
}

/** The same result gives the same commits, so making it twice is no error. */
async function createBranch(git: Git, repository: Repository, name: string, tip: string): Promise<void> {
  if ((await tipOf(git, name)) === tip) return
  const clash = await branchInTheWay(repository, name)
  if (clash !== undefined)
    throw new TroupeError(
      msg`The branch ${clash} is in the way.`,
      msg`Delete it, or give the new branch another name.`,
    )
  await git.bytes(['update-ref', `refs/heads/${name}`, tip, ''])
}
