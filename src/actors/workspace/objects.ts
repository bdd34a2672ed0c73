// Trees, commits and refs. Nothing here touches a working tree or anyone's index.
import type { FileStat } from '../base/changes.ts'
import { plain } from '../base/text.ts'
import { nulTerminated, type Git } from './git.ts'

export interface Entry {
  mode: string
  id: string
}

/** A side on which the path does not exist has the mode `000000`. */
export interface Change {
  path: string
  from: Entry
  to: Entry
}

export const absentMode = '000000'
export const gitlinkMode = '160000'

export async function entriesOf(git: Git, tree: string): Promise<(Entry & { path: string })[]> {
  return (await git.fields(['ls-tree', '-r', '-z', tree])).map((line) => {
    const [mode = '', , id = ''] = line.slice(0, line.indexOf('\t')).split(' ')
    return { mode, id, path: line.slice(line.indexOf('\t') + 1) }
  })
}

/** Empty for an absent file or a submodule. */
export async function textOf(git: Git, { mode, id }: Entry): Promise<string> {
  return mode === absentMode || mode === gitlinkMode
    ? ''
    : (await git.bytes(['cat-file', 'blob', id])).toString()
}

/** Returns the blob's id. */
export function writeBlob(git: Git, text: string): Promise<string> {
  return git.text(['hash-object', '-w', '--stdin'], { input: text })
}

export async function changesBetween(git: Git, from: string, to: string): Promise<Change[]> {
  return changesIn(await git.fields(['diff-tree', '-r', '-z', '--no-renames', from, to]))
}

/** `changesBetween` and `linesBetween`, from one run of git. */
export async function differenceBetween(
  git: Git,
  from: string,
  to: string,
): Promise<{ changes: Change[]; lines: FileStat[] }> {
  const fields = await git.fields(['diff-tree', '-r', '-z', '--no-renames', '--raw', '--numstat', from, to])
  const rawFields = (2 * fields.length) / 3
  return { changes: changesIn(fields.slice(0, rawFields)), lines: fields.slice(rawFields).map(fileStatIn) }
}

function changesIn(fields: string[]): Change[] {
  const changes: Change[] = []
  for (let index = 0; index < fields.length; index += 2) {
    const [fromMode = '', toMode = '', fromId = '', toId = ''] = fields[index]?.slice(1).split(' ') ?? []
    const path = fields[index + 1] ?? ''
    changes.push({ path, from: { mode: fromMode, id: fromId }, to: { mode: toMode, id: toId } })
  }
  return changes
}

/** A patch that `git apply` takes, whatever the files' bytes. */
export function patchBetween(git: Git, from: string, to: string): Promise<Buffer> {
  return git.bytes(['diff-tree', '-p', '-M', '--binary', '--no-ext-diff', '--no-textconv', from, to])
}

export async function linesBetween(git: Git, from: string, to: string): Promise<FileStat[]> {
  return (await git.fields(['diff-tree', '-r', '-z', '--no-renames', '--numstat', from, to])).map(fileStatIn)
}

/** A binary file counts as one line on each side. */
function fileStatIn(line: string): FileStat {
  const [added, removed, ...path] = line.split('\t')
  const lines = (count: string | undefined): number => (count === '-' ? 1 : Number(count))
  return { path: path.join('\t'), added: lines(added), removed: lines(removed) }
}

/** `tree` with some entries replaced. `indexFile` is scratch space. */
export async function withEntries(
  git: Git,
  indexFile: string,
  tree: string,
  entries: (Entry & { path: string })[],
): Promise<string> {
  const scratch = git.with({ indexFile })
  await scratch.bytes(['read-tree', tree])
  const input = nulTerminated(entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}`))
  await scratch.bytes(['update-index', '-z', '--index-info'], { input })
  return scratch.text(['write-tree'])
}

export function commitTree(git: Git, tree: string, parent: string, message: string): Promise<string> {
  return git.text(['commit-tree', tree, '-p', parent], { input: `${plain(message).trim()}\n` })
}

export type Merge = { tree: string } | { conflicts: string[] }

/** Three-way merges the change from `base` to `theirs` into `ours`. Each may be a tree or a commit. */
export async function merge(git: Git, base: string, ours: string, theirs: string): Promise<Merge> {
  // merge-tree finds the base by ancestry, so both sides are made children of it.
  const root = await git.text(['commit-tree', `${base}^{tree}`, '-m', 'base'])
  const sides = await Promise.all([ours, theirs].map((side) => commitTree(git, `${side}^{tree}`, root, side)))
  const [tree, ...conflicts] = await git.fields(
    ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ...sides],
    { okCodes: [0, 1] },
  )
  if (tree === undefined) throw new Error(`git merge-tree could not merge ${theirs} into ${ours}.`)
  return conflicts.length === 0 ? { tree } : { conflicts }
}

export function runRefs(runId: string): string {
  return `refs/troupe/${runId}`
}

export async function pin(git: Git, runId: string, name: string, commit: string): Promise<void> {
  await git.bytes(['update-ref', `${runRefs(runId)}/${name}`, commit])
}

export async function deleteRunRefs(git: Git, runId: string): Promise<void> {
  const deletions = await git.text(['for-each-ref', '--format=delete %(refname)', `${runRefs(runId)}/`])
  if (deletions !== '') await git.bytes(['update-ref', '--stdin'], { input: `${deletions}\n` })
}
