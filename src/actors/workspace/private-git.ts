// The repository that an agent's or a command's git finds in a worktree. It reads the person's objects, and writes
// only to itself.
import { copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { removeTree } from '../base/files.ts'
import type { Git } from './git.ts'
import type { Repository } from './repository.ts'

/** What decides how files are read and shown. */
const sharedSettings =
  '^(user|filter|diff|transcrypt)\\.|^core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|longpaths|excludesfile|attributesfile)$'

export interface PrivateGitTemplate {
  config: string
  packedRefs: string
}

/** `git` is the person's. Their branches and tags are there for `git describe` and `git diff main`. */
export async function privateGitTemplate(git: Git): Promise<PrivateGitTemplate> {
  const [settings, remotes, format, refs] = await Promise.all([
    git.fields(['config', '--local', '--includes', '-z', '--get-regexp', sharedSettings], {
      okCodes: [0, 1],
    }),
    promisorRemotes(git),
    git.text(['rev-parse', '--show-object-format']),
    git.bytes([
      'for-each-ref',
      '--format=%(objectname) %(refname)',
      'refs/heads',
      'refs/tags',
      'refs/remotes',
    ]),
  ])
  const own =
    format === 'sha1' ? [] : ['core.repositoryformatversion\n1', `extensions.objectformat\n${format}`]
  // A gc that git starts in the background would outlive the command.
  const entries = [
    ...settings,
    ...remotes,
    ...own,
    'core.bare\nfalse',
    'gc.auto\n0',
    'maintenance.auto\nfalse',
  ]
  return { config: entries.map(configLines).join(''), packedRefs: refs.toString() }
}

/** A partial clone fetches its missing objects from these. They are the only remotes, and take no push. */
async function promisorRemotes(git: Git): Promise<string[]> {
  const keys = '^remote\\..*\\.(url|promisor|partialclonefilter)$'
  const entries = await git.fields(['config', '--local', '-z', '--get-regexp', keys], { okCodes: [0, 1] })
  return entries
    .flatMap((entry) => /^(remote\..*\.)promisor\ntrue$/.exec(entry)?.[1] ?? [])
    .flatMap((remote) => [
      ...entries.filter((entry) => entry.startsWith(remote)),
      `${remote}pushurl\n/dev/null`,
    ])
}

/** Replaces the worktree's `.git` with a repository whose HEAD is the commit, and whose index is a copy of this one. */
export async function resetPrivateGit(
  worktree: string,
  { commit, indexFile }: { commit: string; indexFile: string },
  { commonDir, gitDir }: Repository,
  { config, packedRefs }: PrivateGitTemplate,
): Promise<void> {
  const folder = join(worktree, '.git')
  await removeTree(folder)
  // These few small writes take far less time than their trips through the thread pool would.
  for (const name of ['objects/info', 'refs', 'info']) mkdirSync(join(folder, name), { recursive: true })
  const texts = {
    HEAD: `${commit}\n`,
    config,
    'packed-refs': packedRefs,
    'objects/info/alternates': `${join(commonDir, 'objects')}\n`,
  }
  const copies = [
    ...['shallow', 'info/exclude', 'info/attributes', 'crypt'].map((name) => ({
      name,
      from: join(commonDir, name),
    })),
    // Its filter looks for the keys here, as transcrypt's looks for its scripts in `crypt`.
    { name: 'git-crypt', from: join(gitDir, 'git-crypt') },
  ]
  copyFileSync(indexFile, join(folder, 'index'))
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text)
  for (const { name, from } of copies)
    if (existsSync(from)) cpSync(from, join(folder, name), { recursive: true, dereference: true })
}

/** From an entry of `git config -z`: the key, and its value after a newline. */
function configLines(entry: string): string {
  const [key = '', ...value] = entry.split('\n')
  const [section, ...rest] = key.split('.')
  const name = rest.pop()
  const quoted = (text: string): string => `"${text.replaceAll(/[\\"]/g, '\\$&').replaceAll('\n', '\\n')}"`
  const header = rest.length === 0 ? section : `${section} ${quoted(rest.join('.'))}`
  return `[${header}]\n\t${name}${value.length === 0 ? '' : ` = ${quoted(value.join('\n'))}`}\n`
}
