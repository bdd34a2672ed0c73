import { mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { lstatIfThere, removeTree } from '../base/files.ts'
import { findUntracked } from './dependencies.ts'
import { mirror } from './mirror.ts'
import { matching, withAncestors, type PathTest } from './paths.ts'
import type { Worktree } from './worktrees.ts'

interface Snapshot {
  folder: string
  /** The topmost cache paths that it holds. */
  paths: string[]
}

interface Saved extends Snapshot {
  commands: Set<string>
}

export interface CacheChoice {
  commit: string
  /** A commit that has no caches yet starts from this one's. With none, it starts from those that setup left. */
  parent?: string
  /** Starts from those that setup left in any case. */
  isCold?: boolean
}

/** Enough for the best commit and a candidate. */
const savedCommits = 2

/**
 * Keeps a worktree's caches apart for each commit, so that what one candidate left there never counts for
 * another. They are swapped within the one worktree, because build tools store absolute paths.
 */
export class CommitCaches {
  readonly worktreePath: string
  /** The commands that have run on the current commit's caches. */
  commands = new Set<string>()
  /** Those of them that have run since the caches were last swapped. */
  latestCommands = new Set<string>()
  readonly #folder: string
  readonly #isCache: PathTest
  readonly #saved = new Map<string, Saved>()
  #afterSetup: Snapshot | undefined
  #current: string | undefined

  /** The worktree must be unused so far. `folder` holds the snapshots. */
  constructor(worktreePath: string, folder: string, globs: string[]) {
    this.worktreePath = worktreePath
    this.#folder = folder
    this.#isCache = matching(globs)
  }

  async switchTo(
    worktree: Worktree,
    { commit, parent, isCold }: CacheChoice,
    signal: AbortSignal,
  ): Promise<void> {
    if (commit === this.#current && !isCold) return
    const live = {
      folder: worktree.path,
      paths: await findUntracked(worktree.git, worktree.path, this.#isCache),
    }
    this.#afterSetup ??= await copy(live, { folder: join(this.#folder, 'setup'), paths: [] }, signal)
    if (this.#current !== undefined && this.#current !== commit) {
      const spare = this.#spareFor(this.#current, this.#saved.has(commit) ? commit : parent)
      this.#saved.set(this.#current, { ...(await copy(live, spare, signal)), commands: this.commands })
    }
    const [own, inherited] = isCold ? [] : [this.#saved.get(commit), this.#saved.get(parent ?? commit)]
    await copy(own ?? inherited ?? this.#afterSetup, live, signal)
    this.#current = commit
    this.commands = new Set(own?.commands)
    this.latestCommands = new Set()
  }

  /** The snapshot to overwrite with this commit's caches. It is never that of `needed`. */
  #spareFor(commit: string, needed: string | undefined): Snapshot {
    const own = this.#saved.get(commit)
    if (own !== undefined) return own
    const [other] = [...this.#saved].filter(([name]) => name !== needed)
    if (other === undefined || this.#saved.size < savedCommits)
      return { folder: join(this.#folder, String(this.#saved.size)), paths: [] }
    this.#saved.delete(other[0])
    return other[1]
  }
}

async function copy(from: Snapshot, to: Snapshot, signal: AbortSignal): Promise<Snapshot> {
  const wanted = new Set(from.paths)
  for (const path of to.paths) if (!wanted.has(path)) await removeTree(join(to.folder, path))
  const paths: string[] = []
  for (const path of from.paths) {
    if (!(await hasOnlyFoldersAbove(to.folder, path))) continue
    await mkdir(dirname(join(to.folder, path)), { recursive: true })
    await mirror(join(from.folder, path), join(to.folder, path), signal)
    paths.push(path)
  }
  return { folder: to.folder, paths }
}

/** A commit may have put a link in place of a cache's folder, and the copy must not leave the worktree. */
async function hasOnlyFoldersAbove(root: string, path: string): Promise<boolean> {
  const above = await Promise.all(
    withAncestors(path)
      .slice(1)
      .map((folder) => lstatIfThere(join(root, folder))),
  )
  return above.every((stats) => stats?.isDirectory() ?? true)
}
