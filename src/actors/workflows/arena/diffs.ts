import type { Git } from '../../workspace/git.ts'

/** A patch to read and not to apply: it names no commit, and leaves out binary content. */
export function readableDiff(git: Git, from: string, to: string): Promise<string> {
  return git.text(['diff-tree', '-p', '-M', '--no-commit-id', '--no-ext-diff', '--no-textconv', from, to])
}
