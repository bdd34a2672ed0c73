import { existsSync } from 'node:fs'
import { copyFile, rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { DataFolder } from '../base/data-folder.ts'
import { removeTree } from '../base/files.ts'
import type { Git } from './git.ts'
import { privateGitTemplate, resetPrivateGit, type PrivateGitTemplate } from './private-git.ts'
import type { Workspace } from './schema.ts'

interface Opened {
  path: string
  git: Git
}

/** What git keeps for each of a run's worktrees: Troupe's index, and the agent's private repository. */
export class WorktreeGits {
  readonly #git: Git
  readonly #workspace: Workspace
  readonly #folder: DataFolder
  #template: PrivateGitTemplate | undefined

  constructor({ git, workspace, folder }: { git: Git; workspace: Workspace; folder: DataFolder }) {
    this.#git = git
    this.#workspace = workspace
    this.#folder = folder
  }

  open(path: string, signal: AbortSignal): Git {
    const { gitDir } = this.#workspace.repository
    return this.#git.with({ gitDir, workTree: path, indexFile: this.#indexOf(path), signal })
  }

  async switchTo(worktree: Opened, commit: string): Promise<void> {
    await worktree.git.bytes(['read-tree', '--reset', '-u', commit])
    await this.#resetPrivateGit(worktree, commit)
  }

  /** Version 0.1.0 made linked worktrees of the person's repository. One that a run still uses keeps its files. */
  async unlink(worktree: Opened): Promise<void> {
    const linked = this.#linkedGitDirOf(worktree.path)
    if (!existsSync(join(linked, 'troupe-index'))) return
    await copyFile(join(linked, 'troupe-index'), this.#indexOf(worktree.path))
    await this.#resetPrivateGit(worktree, this.#workspace.base)
    await removeTree(linked)
  }

  /** Removes what lies outside the worktree's folder. */
  async remove(path: string): Promise<void> {
    await removeTree(this.#linkedGitDirOf(path))
    await rm(this.#indexOf(path), { force: true })
    await this.clearLock(path)
  }

  clearLock(path: string): Promise<void> {
    return rm(`${this.#indexOf(path)}.lock`, { force: true })
  }

  async #resetPrivateGit({ path, git }: Opened, commit: string): Promise<void> {
    this.#template ??= await privateGitTemplate(git)
    await resetPrivateGit(
      path,
      { commit, indexFile: this.#indexOf(path) },
      this.#workspace.repository,
      this.#template,
    )
  }

  #indexOf(path: string): string {
    return join(this.#folder.indexes, basename(path))
  }

  #linkedGitDirOf(path: string): string {
    return join(this.#workspace.repository.commonDir, 'worktrees', basename(path))
  }
}
