import { randomBytes } from 'node:crypto'
import { glob, mkdir, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { msg, type Message } from '../../machines/base/message.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { reasonOf, TroupeError } from '../base/errors.ts'
import { lstatIfThere, removeTree } from '../base/files.ts'
import { outageIn } from '../base/outage.ts'
import { someOf } from '../base/text.ts'
import { allSettle } from '../base/wait.ts'
import type { Reaper } from '../process/reaper.ts'
import type { WorktreeRow, WorktreeRows } from '../store/worktrees.ts'
import { differingStamps, stampDependencies, type Stamps } from './dependency-stamps.ts'
import { requireRoom } from './disk.ts'
import { findExtraneous } from './extraneous.ts'
import { FrozenDependencies, frozenDependenciesName } from './frozen-dependencies.ts'
import type { Git } from './git.ts'
import { removeHidden } from './hidden.ts'
import { runRefs } from './objects.ts'
import { isToolArtifact, matching, within } from './paths.ts'
import { requireRepository } from './repository.ts'
import type { Dependency, Workspace } from './schema.ts'
import { WorktreeGits } from './worktree-gits.ts'

export interface Worktree {
  path: string
  /** Troupe's git for these files, with the person's objects and filters. It never reads the worktree's `.git`. */
  git: Git
  dependencies: string[]
}

export interface Use {
  actor: string
  signal: AbortSignal
}

/** What a new worktree holds when `setup` runs in it. */
export interface Origin {
  commit: string
  /** By default, all of the run's. */
  dependencies?: Dependency[]
  /** Paths to copy from the person's checkout as well. */
  hidden?: string[]
}

export interface Checkout extends Use {
  /** By default, the base. */
  origin?: Origin
  /** Where to make it again if it was removed. An agent's session is tied to its folder. */
  path?: string
}

export interface WorktreesOptions {
  runId: string
  workspace: Workspace
  git: Git
  folder: DataFolder
  rows: WorktreeRows
  reaper: Reaper
  setUp: (path: string, use: Use) => Promise<void>
  log: (text: Message) => void
}

/** The base can be checked out and this commit cannot, so the commit is at fault. */
export class CheckoutError extends TroupeError {}

/** One run's worktrees, by name. Each is reused for as long as it can be trusted. */
export class Worktrees {
  readonly dependencies: FrozenDependencies
  readonly #options: WorktreesOptions
  readonly #madeByThisHost = new Set<string>()
  /** By worktree path, the stamps that its dependencies must match before the next command runs. */
  readonly #stamps = new Map<string, Stamps | undefined>()
  readonly #gits: WorktreeGits

  constructor(options: WorktreesOptions) {
    this.#options = options
    this.#gits = new WorktreeGits(options)
    this.dependencies = new FrozenDependencies(options)
  }

  /** The worktree as it stands, edits and all. */
  async find(name: string, signal: AbortSignal): Promise<Worktree | undefined> {
    const row = this.#row(name)
    if (!row?.dependencies || (await lstatIfThere(row.path)) === undefined) return undefined
    const worktree = this.#open(row.path, row.dependencies, signal)
    await this.#gits.unlink(worktree)
    return worktree
  }

  /** A worktree that holds this commit, its dependencies and its caches, and nothing else. */
  async checkOut(name: string, commit: string, use: Checkout): Promise<Worktree> {
    const used = await this.find(name, use.signal)
    if (used !== undefined && (await this.#isReusable(used))) {
      try {
        return await this.#reset(used, commit)
      } catch (error) {
        use.signal.throwIfAborted()
        this.#options.log(msg`Rebuilding a damaged worktree. ${reasonOf(error)}`)
      }
    }
    const isFree =
      this.#row(name) === undefined &&
      use.path !== undefined &&
      dirname(use.path) === this.#options.folder.worktrees &&
      (await lstatIfThere(use.path)) === undefined
    await this.remove(name)
    await this.requireUsable()
    const fresh = await this.#create(name, use, isFree ? use.path : undefined)
    const { base, setup } = this.#options.workspace
    if (commit === (use.origin?.commit ?? base) && setup === null) return fresh
    return this.#blamingCommit(this.#reset(fresh, commit), use.signal)
  }

  /** Puts a worktree at another commit while its agent is at work. Returns false if the worktree is gone. */
  async switchTo(name: string, commit: string, signal: AbortSignal): Promise<boolean> {
    const used = await this.find(name, signal)
    if (used !== undefined) await this.#reset(used, commit)
    return used !== undefined
  }

  /** As `checkOut`, and with whatever earlier commands did to the dependencies undone. */
  async checkOutPristine(name: string, commit: string, use: Checkout): Promise<Worktree> {
    let worktree = await this.checkOut(name, commit, use)
    const isUnused = this.#madeByThisHost.has(worktree.path) && !this.#stamps.has(worktree.path)
    if (!isUnused && worktree.dependencies.length > 0) {
      if (await this.#restoreDependencies(worktree, use.signal)) return worktree
      await this.remove(name)
      worktree = await this.checkOut(name, commit, use)
    }
    this.#stamps.set(worktree.path, await this.#stamp(worktree))
    return worktree
  }

  async remove(name: string): Promise<void> {
    const { runId, rows } = this.#options
    const row = this.#row(name)
    if (row === undefined) return
    rows.save(runId, { ...row, dependencies: null })
    await this.#gits.remove(row.path)
    await removeTree(row.path)
    rows.remove(runId, name)
    this.#stamps.delete(row.path)
  }

  async removeAll(): Promise<void> {
    await this.removeAllBut(() => false)
    await this.remove(frozenDependenciesName)
  }

  /** Leaves the run's dependencies too. */
  async removeAllBut(isKept: (name: string) => boolean): Promise<void> {
    const names = this.#options.rows.of(this.#options.runId).map(({ name }) => name)
    await allSettle(
      names
        .filter((name) => name !== frozenDependenciesName && !isKept(name))
        .map((name) => this.remove(name)),
    )
  }

  /** Returns a path for the run's own use. It replaces any of that name, and is removed with the worktrees. */
  async reserveFolder(name: string): Promise<string> {
    await this.remove(name)
    const path = this.#newPath(name)
    this.#options.rows.save(this.#options.runId, { name, path, dependencies: null })
    return path
  }

  /**
   * Throws if the repository is gone or the disk is full, so that this error is not blamed on a candidate.
   */
  async requireUsable(error?: unknown): Promise<void> {
    if (outageIn(error) !== undefined) throw error
    const { workspace, folder } = this.#options
    requireRepository(workspace.repository)
    await requireRoom(folder.worktrees, workspace.repository.commonDir)
  }

  /** Removes the lock files that a killed git leaves. Call it only once the run's processes have exited. */
  async clearStaleLocks(): Promise<void> {
    const { runId, rows, workspace } = this.#options
    for (const { path } of rows.of(runId)) await this.#gits.clearLock(path)
    const cwd = join(workspace.repository.commonDir, runRefs(runId))
    for await (const lock of glob('*.lock', { cwd })) await rm(join(cwd, lock), { force: true })
  }

  async #isReusable({ path, dependencies }: Worktree): Promise<boolean> {
    const { reaper, log } = this.#options
    if (!reaper.hasProcessTable && !this.#madeByThisHost.has(path)) return false
    const occupants = await reaper.occupantsOf(path)
    if (occupants.length > 0) {
      log(
        msg`Process ${occupants.join(', ')} is in a worktree and is not known to be ours. It is left alone, and the run moves to a new worktree.`,
      )
      return false
    }
    const found = await Promise.all(dependencies.map((entry) => lstatIfThere(join(path, entry))))
    return !found.includes(undefined)
  }

  /** Undoes changes to the dependencies. Returns false if it cannot, and the worktree must be recreated. */
  async #restoreDependencies(worktree: Worktree, signal: AbortSignal): Promise<boolean> {
    const { workspace, log } = this.#options
    const before = this.#stamps.get(worktree.path)
    const now = before && (await this.#stamp(worktree))
    if (before === undefined || now === undefined) return false
    const differing = differingStamps(before, now)
    const altered = differing.filter((path) => before.has(path))
    if (altered.length > 0 && workspace.setup !== null) {
      log(
        msg`A command changed ${someOf(altered, 3)}, so setup runs again. If that is a cache, name it in workspace.caches.`,
      )
      return false
    }
    if (altered.some((path) => worktree.dependencies.includes(path))) return false
    if (altered.some(within(workspace.hidden))) return false
    await allSettle(differing.map((path) => removeTree(join(worktree.path, path))))
    if (altered.length === 0) return true
    const copies = altered.map((path): Dependency => ({ path, how: 'copy' }))
    await this.dependencies.provide(copies, worktree.path, signal)
    this.#stamps.set(worktree.path, await this.#stamp(worktree))
    return true
  }

  #stamp({ path, dependencies }: Worktree): Promise<Stamps | undefined> {
    const { caches } = this.#options.workspace
    return stampDependencies(path, dependencies, caches.length === 0 ? () => false : matching(caches))
  }

  async #blamingCommit<Result>(checkout: Promise<Result>, signal: AbortSignal): Promise<Result> {
    try {
      return await checkout
    } catch (error) {
      signal.throwIfAborted()
      await this.requireUsable(error)
      throw new CheckoutError(reasonOf(error), msg`Fix what git reports, then resume the run.`)
    }
  }

  /** A new path each time, so that a process left in the old one cannot write here. */
  #newPath(name: string): string {
    const { runId, folder } = this.#options
    return join(folder.worktrees, `troupe-${runId}-${name}-${randomBytes(2).toString('hex')}`)
  }

  async #create(name: string, use: Checkout, former?: string): Promise<Worktree> {
    const { runId, rows, workspace, setUp } = this.#options
    const { base, caches } = workspace
    const { commit = base, dependencies: wanted = workspace.dependencies, hidden = [] } = use.origin ?? {}
    const path = former ?? this.#newPath(name)
    rows.save(runId, { name, path, dependencies: null })
    await mkdir(path)
    const bare = this.#open(path, [], use.signal)
    const checkout = this.#gits.switchTo(bare, commit)
    await (commit === base ? checkout : this.#blamingCommit(checkout, use.signal))
    await this.dependencies.provide(wanted, path, use.signal)
    await this.dependencies.provideHidden(hidden, path, use.signal)

    const dependencies: string[] = []
    for (const entry of [...wanted.map((dependency) => dependency.path), ...hidden])
      if (await lstatIfThere(join(path, entry))) dependencies.push(entry)
    if (workspace.setup !== null) {
      await setUp(path, use)
      const exposed = hidden.length === 0 ? await removeHidden(path, workspace.hidden) : []
      if (exposed.length > 0)
        throw new TroupeError(
          msg`workspace.setup makes a link that shows the hidden ${someOf(exposed)} in every worktree.`,
          msg`Move the hidden files out of the linked folder, and start a new run.`,
        )
      dependencies.push(
        ...(await findExtraneous(bare.git, path, dependencies, caches)).filter(
          (entry) => !isToolArtifact(entry),
        ),
      )
    }
    rows.save(runId, { name, path, dependencies })
    this.#madeByThisHost.add(path)
    return { ...bare, dependencies }
  }

  async #reset(worktree: Worktree, commit: string): Promise<Worktree> {
    const { path, git, dependencies } = worktree
    await this.#gits.switchTo(worktree, commit)
    const extraneous = await findExtraneous(git, path, dependencies, this.#options.workspace.caches)
    // A name that is not UTF-8 was mangled by decoding, so removing the file by that name would silently do
    // nothing.
    const unreachable = extraneous.find((entry) => entry.includes('\uFFFD'))
    if (unreachable !== undefined) throw new Error(`The name of ${unreachable} is not UTF-8.`)
    await allSettle(extraneous.map((entry) => removeTree(join(path, entry))))
    return worktree
  }

  #open(path: string, dependencies: string[], signal: AbortSignal): Worktree {
    return { path, dependencies, git: this.#gits.open(path, signal) }
  }

  #row(name: string): WorktreeRow | undefined {
    return this.#options.rows.of(this.#options.runId).find((row) => row.name === name)
  }
}
