import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { DataFolder } from '../base/data-folder.ts'
import { removeTree } from '../base/files.ts'
import type { WorktreeRows } from '../store/worktrees.ts'
import { provideDependencies } from './copy-dependencies.ts'
import type { Dependency, Workspace } from './schema.ts'

/** The copy is listed among the run's worktrees under this name, and is removed with them. */
export const frozenDependenciesName = 'dependencies'

export interface FrozenDependenciesOptions {
  runId: string
  workspace: Workspace
  folder: DataFolder
  rows: WorktreeRows
}

/** A run's own copy of its dependencies, so that what the person installs afterwards does not reach it. */
export class FrozenDependencies {
  readonly #options: FrozenDependenciesOptions
  readonly #path: string

  constructor(options: FrozenDependenciesOptions) {
    this.#options = options
    this.#path = join(options.folder.worktrees, `troupe-${options.runId}-${frozenDependenciesName}`)
  }

  /** Makes the copy, unless the run has it already. */
  async freeze(signal: AbortSignal): Promise<void> {
    const { runId, rows, workspace } = this.#options
    const row = { name: frozenDependenciesName, path: this.#path }
    const copied = workspace.dependencies.filter(({ how }) => how === 'copy')
    const isWhole = rows.of(runId).some(({ name, dependencies }) => name === row.name && dependencies)
    if (copied.length === 0 || (isWhole && existsSync(row.path))) return
    rows.save(runId, { ...row, dependencies: null })
    await removeTree(row.path)
    await mkdir(row.path)
    await provideDependencies(copied, workspace.repository.root, row.path, signal)
    rows.save(runId, { ...row, dependencies: copied.map(({ path }) => path) })
  }

  /** Copied, since a linked script would load the person's code. No frozen copy lies beside the agents' worktrees. */
  provideHidden(paths: string[], worktree: string, signal: AbortSignal): Promise<void> {
    const copies = paths.map((path): Dependency => ({ path, how: 'copy' }))
    return provideDependencies(copies, this.#options.workspace.repository.root, worktree, signal)
  }

  /** A link always leads to the person's checkout. */
  async provide(dependencies: Dependency[], worktree: string, signal: AbortSignal): Promise<void> {
    const { root } = this.#options.workspace.repository
    for (const dependency of dependencies)
      await provideDependencies([dependency], dependency.how === 'copy' ? this.#path : root, worktree, signal)
  }
}
