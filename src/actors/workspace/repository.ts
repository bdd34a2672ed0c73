// Questions about the user's repository, asked before a run or an apply.
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { realpath, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { SimpleGit } from 'simple-git'
import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { messageOf, TroupeError } from '../base/errors.ts'
import { someOf } from '../base/text.ts'
import { waitForLock } from '../store/file-lock.ts'
import { Git, gitSettingsSchema, type GitSettings } from './git.ts'

export const repositorySchema = z.object({
  root: z.string(),
  gitDir: z.string(),
  /** Shared by all the repository's worktrees, so it identifies the repository. */
  commonDir: z.string(),
  git: gitSettingsSchema,
})
export type Repository = z.infer<typeof repositorySchema>

const lockTimeoutMs = 120_000

/** For objects and refs. */
export function storageOf({ git, commonDir }: Repository): Git {
  return new Git({ ...git, gitDir: commonDir })
}

/** For the user's own working tree. */
export function checkoutOf({ git, gitDir, root }: Repository): Git {
  return new Git({ ...git, gitDir, workTree: root })
}

export async function findRepository(folder: string, settings: GitSettings): Promise<Repository> {
  const stats = await stat(folder).catch(() => undefined)
  if (!stats?.isDirectory()) {
    throw new TroupeError(
      stats === undefined ? msg`${folder} does not exist.` : msg`${folder} is a file.`,
      msg`Name the folder of a git repository.`,
    )
  }
  await requireGit(settings)
  const places = ['--path-format=absolute', '--show-toplevel', '--git-dir', '--git-common-dir']
  const answer = await (await queries(folder, settings)).revparse(places).catch((error: unknown) => {
    throw new TroupeError(
      msg`${folder} is not in a git working tree that Troupe can use: ${messageOf(error).trim()}`,
      msg`Name a repository, or run \`git init\` there and commit the files.`,
    )
  })
  const [root = '', gitDir = '', commonDir = ''] = await Promise.all(
    answer.split('\n').map((path) => realpath(path)),
  )
  return { root, gitDir, commonDir, git: settings }
}

export function requireRepository({ root, gitDir }: Repository): void {
  if (existsSync(root) && existsSync(gitDir)) return
  throw new TroupeError(
    msg`The repository at ${root} is gone.`,
    msg`Put it back and try again, or cancel and discard the run.`,
  )
}

/** HEAD, if the working tree is in a state to be snapshotted. */
export async function settledHead(repository: Repository): Promise<string> {
  requireRepository(repository)
  const { root, gitDir } = repository
  const git = await queries(root, repository.git)
  const head = await git.revparse(['--quiet', '--verify', 'HEAD^{commit}'])
  if (head === '') throw new TroupeError(msg`${root} has no commit yet.`, msg`Commit the files first.`)

  if (existsSync(join(gitDir, 'MERGE_HEAD'))) {
    throw new TroupeError(
      msg`A merge is in progress in ${root}.`,
      msg`Commit it, or run \`git merge --abort\`.`,
    )
  }
  const unmerged = await checkoutOf(repository).fields(['ls-files', '-z', '--unmerged'])
  if (unmerged.length > 0) {
    const paths = new Set(unmerged.map((line) => line.slice(line.indexOf('\t') + 1)))
    throw new TroupeError(
      msg`${root} has unresolved conflicts in ${someOf([...paths])}.`,
      msg`Resolve them first.`,
    )
  }
  return head
}

export async function requireLfsIfUsed(repository: Repository): Promise<void> {
  const git = await queries(repository.root, repository.git)
  const filtered = await git.raw(['ls-files', '--', ':(attr:filter=lfs)'])
  if (filtered === '' || (await git.raw(['config', '--get-regexp', '^filter\\.lfs\\.'])) === '') return
  await git.raw(['lfs', 'version']).catch(() => {
    throw new TroupeError(
      msg`${repository.root} keeps files in Git LFS, and git-lfs is not installed.`,
      msg`Install git-lfs, and put it on the PATH that dsh starts with.`,
    )
  })
}

/** The working tree's files that git does not ignore. */
export function workingFiles(repository: Repository): Promise<string[]> {
  return checkoutOf(repository).fields(['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
}

export async function branchesOf({ root, git }: Repository): Promise<string[]> {
  const names = await (
    await queries(root, git)
  ).raw(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads/'])
  return names.split('\n').filter(Boolean)
}

/** Keeps every other Troupe process from writing to the repository's working trees meanwhile. */
export async function withApplyLock<Result>(
  { locks }: DataFolder,
  repository: Repository,
  work: () => Promise<Result>,
): Promise<Result> {
  const name = createHash('sha256').update(repository.commonDir).digest('hex').slice(0, 16)
  const lock = await waitForLock(join(locks, `apply-${name}`), lockTimeoutMs)
  if (lock === undefined) {
    throw new TroupeError(
      msg`Another Troupe process is busy with ${repository.root}.`,
      msg`Try again when it has finished.`,
    )
  }
  try {
    return await work()
  } finally {
    lock.release()
  }
}

/** Returns its version. */
export async function requireGit(settings: GitSettings): Promise<string> {
  const { installed, major, minor, patch } = await (await queries('.', settings)).version()
  // `merge-tree --write-tree`, which apply stands on, came with 2.38.
  if (installed && (major > 2 || (major === 2 && minor >= 38))) return `${major}.${minor}.${patch}`
  throw new TroupeError(
    msg`Troupe needs git 2.38 or later, and "${settings.executable}" ${installed ? msg`is ${major}.${minor}` : msg`was not found`}.`,
    msg`Install a newer git, or name one in the config: research.gitExecutable, or arena.gitExecutable for a match.`,
  )
}

async function queries(folder: string, { executable, timeoutMs }: GitSettings): Promise<SimpleGit> {
  const { simpleGit } = await import('simple-git')
  return simpleGit({
    baseDir: folder,
    binary: executable,
    timeout: { block: timeoutMs },
    config: ['core.fsmonitor=false'],
    allowConfig: ['core.fsmonitor'],
    allowEnvironment: ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM'],
    unsafe: { allowUnsafeCustomBinary: true },
  })
}
