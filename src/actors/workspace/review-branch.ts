// A run's result as a branch of the person's own, which they can push.
import { posix } from 'node:path'
import { msg, type Message } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import { TroupeError } from '../base/errors.ts'
import { someOf } from '../base/text.ts'
import type { ReviewBranch } from '../store/review-branches.ts'
import { branchInTheWay, isBranchName, pathsChangedBy, replay, tipOf, type Step } from './branch.ts'
import type { Git } from './git.ts'
import { uncommittedWork } from './hidden.ts'
import { changesBetween, entriesOf, type Change } from './objects.ts'
import { checkoutOf, settledHead, storageOf, type Repository } from './repository.ts'
import type { Workspace } from './schema.ts'

export interface MadeBranch extends ReviewBranch {
  notes: Message[]
}

const refersToFile =
  /^\s*(#\s*|pub\s+)?(import|from|include|use|mod|source|require)\b|\b(from|import|require)\W{1,2}["']|["'][^"'\s]{1,200}\.\w+["']/
const isProse = /\.(md|rst)$/
const mostFilesRead = 500

/** It starts at the commit that the run did, or at HEAD once the person has committed work that the run began with. */
export async function makeReviewBranch(
  workspace: Workspace,
  name: string,
  steps: Step[],
): Promise<MadeBranch> {
  const { repository, head } = workspace
  if (!(await isBranchName(repository, name)))
    throw new TroupeError(
      msg`"${name}" cannot name a git branch.`,
      msg`Use a name of letters, digits and dashes.`,
    )
  const git = storageOf(repository).with({ env: await identityIn(repository) })

  const began = await uncommittedWork(git, workspace)
  const now = began.length === 0 ? head : await settledHead(repository)
  const result = present(steps.at(-1)).commit
  const used = began.length === 0 ? new Set<string>() : await filesUsedBy(git, steps)
  const uncommitted = await stillUncommitted(workspace, began, now, used)
  const needed = uncommitted.filter((path) => used.has(path))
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
    result,
    notes: uncommitted.length === 0 ? [] : [leftOut],
  }
}

/**
 * A file counts as committed if HEAD has it as the run did. One that the result uses may have been edited further
 * first, as long as HEAD goes on from where the run began.
 */
async function stillUncommitted(
  { repository, head }: Workspace,
  began: Change[],
  now: string,
  used: Set<string>,
): Promise<string[]> {
  if (head === now) return began.map(({ path }) => path)
  const git = checkoutOf(repository)
  const since = new Map((await changesBetween(git, head, now)).map(({ path, to }) => [path, to.id]))
  const goesOn = (await git.text(['merge-base', head, now], { okCodes: [0, 1] })) === head
  const status = [
    '--no-optional-locks',
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=no',
  ]
  const dirty = new Set((await git.fields(status)).map((line) => line.slice(3)))
  const wasEditedFurther = (path: string): boolean =>
    goesOn && used.has(path) && since.has(path) && !dirty.has(path)
  return began
    .filter(({ path, to }) => since.get(path) !== to.id && !wasEditedFurther(path))
    .map(({ path }) => path)
}

/** The files that the result changes, and those that they name as an import does, and so on. */
async function filesUsedBy(git: Git, steps: Step[]): Promise<Set<string>> {
  const files = (await entriesOf(git, present(steps.at(-1)).commit)).filter(({ mode }) =>
    mode.startsWith('100'),
  )
  const [byPath, byName] = [
    new Map(files.map((file) => [file.path, file])),
    Map.groupBy(files, ({ path }) => moduleName(path)),
  ]
  const used = new Set(await pathsChangedBy(git, steps))
  let read = 0
  for (const path of used) {
    const id = byPath.get(path)?.id
    if (id === undefined || isProse.test(path) || ++read > mostFilesRead) continue
    const lines = (await git.text(['cat-file', 'blob', id]))
      .split('\n')
      .filter((line) => refersToFile.test(line))
    for (const word of lines.join('\n').match(/[\p{L}\d_-]+/gu) ?? [])
      for (const named of byName.get(word) ?? []) if (!isProse.test(named.path)) used.add(named.path)
  }
  return used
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
