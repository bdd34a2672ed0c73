import { nulTerminated, type Git } from './git.ts'

/**
 * Writes a working tree as a tree object: every tracked file, and the untracked ones that `choose` returns.
 * `choose` gets the untracked paths that are not ignored, with a nested repository as `folder/`.
 */
export async function stageTree(
  git: Git,
  choose: (untracked: string[]) => Promise<string[]> | string[],
): Promise<string> {
  await git.bytes(['add', '--update'])
  const chosen = await choose(await git.fields(['ls-files', '-z', '--others', '--exclude-standard']))
  if (chosen.length > 0) {
    await git.bytes(['update-index', '--add', '--replace', '-z', '--stdin'], { input: nulTerminated(chosen) })
  }
  return git.text(['write-tree'])
}

export function isNestedRepository(untracked: string): boolean {
  return untracked.endsWith('/')
}
