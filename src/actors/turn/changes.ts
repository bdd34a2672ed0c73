// Every turn has a `Changes`, and few use it. So it imports its libraries only when it needs them.
import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { join, relative, resolve } from 'node:path'
import { msg } from '../../machines/base/message.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { reasonOf } from '../base/errors.ts'
import { isInside, lstatIfThere } from '../base/files.ts'
import type { FileState } from '../store/originals.ts'
import type { Store } from '../store/store.ts'
import { changesBetween } from '../workspace/objects.ts'
import { checkoutOf, findRepository, storageOf, type Repository } from '../workspace/repository.ts'
import type { Task } from './task.ts'

export interface Change {
  /** Paths are relative to the session's folder. */
  files: { path: string; digest: string }[]
  digest: string
  diff: (contextLines: number) => Promise<string>
}

/** The user's turn waits for git. */
const git = { executable: 'git', timeoutMs: 60_000 }
const largestTextBytes = 1_048_576
const longestEdit = 5000

const digestOf = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 20)

/**
 * What a turn has changed. git compares the whole working tree with how it stood before the first write.
 * The files that tools name are also kept, for what git does not see: an ignored file, or no repository.
 */
export class Changes {
  readonly #task: Task
  readonly #store: Store
  readonly #folder: DataFolder
  readonly #maxUntrackedBytes: number
  readonly #preserved = new Set<string | null>()
  #repository: Promise<Repository | undefined> | undefined
  /** Set if the change is measured from HEAD, and not from the turn's start. */
  #headTree: string | undefined

  constructor(task: Task, store: Store, folder: DataFolder, maxUntrackedBytes: number) {
    this.#task = task
    this.#store = store
    this.#folder = folder
    this.#maxUntrackedBytes = maxUntrackedBytes
  }

  get isFromHead(): boolean {
    return this.#headTree !== undefined
  }

  isPreserved(path: string | null): boolean {
    return this.#preserved.has(path)
  }

  async preserve(path: string | null, signal: AbortSignal): Promise<void> {
    const { id, workspace } = this.#task
    const repository = await this.#find()
    if (repository !== undefined && !this.isPreserved(null) && this.#task.row().baseTree === null) {
      // A repository that git cannot read still gets its file tools' edits reviewed.
      await this.#snapshot(repository, signal).then(
        (tree) => this.#store.tasks.setBaseTree(id, tree),
        (error: unknown) => {
          signal.throwIfAborted()
          this.#task.note('review', msg`Only edits by file tools are seen. ${reasonOf(error)}`)
        },
      )
    }
    if (path !== null && isInside(repository?.root ?? workspace, resolve(workspace, path)))
      this.#store.originals.keep(id, await this.#stateOf(path))
    this.#preserved.add(null).add(path)
  }

  /** From now on, the change is all that is uncommitted. Outside a repository, this does nothing. */
  async startFromHead(signal: AbortSignal): Promise<void> {
    const repository = await this.#find()
    if (repository === undefined) return
    const checkout = checkoutOf(repository).with({ signal })
    // Before the first commit, every file is new.
    this.#headTree = await checkout
      .text(['rev-parse', '--verify', 'HEAD^{tree}'])
      .catch(() => checkout.text(['mktree']))
  }

  /** Of a file as it is now. Empty if there is none. */
  async digestOf(path: string): Promise<string> {
    return (await this.#stateOf(path)).digest
  }

  async compare(signal: AbortSignal): Promise<Change> {
    const tracked = await this.#compareTrees(signal)
    const seen = new Set(tracked.files.map(({ path }) => path))
    const unseen = this.#store.originals.of(this.#task.id).filter(({ path }) => !seen.has(path))
    const pairs = await Promise.all(
      unseen.map(async (before) => ({ before, after: await this.#stateOf(before.path) })),
    )
    const others = pairs.filter(({ before, after }) => before.digest !== after.digest)
    const files = [...tracked.files, ...others.map(({ after: { path, digest } }) => ({ path, digest }))]
    return {
      files,
      digest: digestOf(JSON.stringify(files)),
      diff: async (contextLines) =>
        (await tracked.diff(contextLines)) +
        (await Promise.all(others.map(({ before, after }) => patchOf(before, after, contextLines)))).join(''),
    }
  }

  async #compareTrees(signal: AbortSignal): Promise<Omit<Change, 'digest'>> {
    const base = this.#headTree ?? this.#task.row().baseTree
    const repository = base === null ? undefined : await this.#find()
    if (base === null || repository === undefined) return { files: [], diff: () => Promise.resolve('') }
    const storage = storageOf(repository).with({ signal })
    const tree = await this.#snapshot(repository, signal)
    const changes = await changesBetween(storage, base, tree)
    // The reviewer works in the session's folder, which may be below the root.
    const up = relative(this.#task.workspace, repository.root).replaceAll('\\', '/')
    const prefixes = up === '' ? [] : [`--src-prefix=a/${up}/`, `--dst-prefix=b/${up}/`]
    const flags = ['-p', '-M', '--no-ext-diff', '--no-textconv', ...prefixes]
    return {
      files: changes.map(({ path, to }) => ({
        path: relative(this.#task.workspace, join(repository.root, path)),
        digest: `${to.mode} ${to.id}`,
      })),
      diff: async (contextLines) =>
        (await storage.bytes(['diff-tree', ...flags, `-U${contextLines}`, base, tree])).toString(),
    }
  }

  #find(): Promise<Repository | undefined> {
    return (this.#repository ??= findRepository(this.#task.workspace, git).catch(() => undefined))
  }

  async #snapshot(repository: Repository, signal: AbortSignal): Promise<string> {
    const { snapshotTree, withScratchIndex } = await import('../workspace/snapshot.ts')
    return withScratchIndex(this.#folder, repository, async (checkout) => {
      const options = { maxUntrackedBytes: this.#maxUntrackedBytes }
      return (await snapshotTree(checkout.with({ signal }), repository.root, options)).tree
    })
  }

  /** A model can name any path. One that cannot be read is no error here: the tool reports it. */
  #stateOf(path: string): Promise<FileState> {
    return this.#read(path).catch(() => ({ path, digest: 'unreadable', text: null }))
  }

  async #read(path: string): Promise<FileState> {
    const file = resolve(this.#task.workspace, path)
    const stats = await lstatIfThere(file)
    if (stats === undefined) return { path, digest: '', text: '' }
    if (!stats.isFile() || stats.size > largestTextBytes)
      return { path, digest: `${stats.size} ${stats.mtimeMs}`, text: null }
    const bytes = await readFile(file)
    const { isNamedLikeSecret } = await import('../workspace/paths.ts')
    const isShown = !bytes.includes(0) && !isNamedLikeSecret(file.replaceAll('\\', '/').replace(/^\//, ''))
    return { path, digest: digestOf(bytes), text: isShown ? bytes.toString() : null }
  }
}

async function patchOf(before: FileState, after: FileState, context: number): Promise<string> {
  const { createTwoFilesPatch } = await import('diff')
  const { path } = after
  const patch =
    before.text === null || after.text === null
      ? undefined
      : createTwoFilesPatch(`a/${path}`, `b/${path}`, before.text, after.text, undefined, undefined, {
          context,
          maxEditLength: longestEdit,
        })
  return `diff --git a/${path} b/${path}\n${patch?.replace(/^=+\n/, '') ?? 'The file changed. Its text is not shown.\n'}`
}
