import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { msg } from '../../machines/base/message.ts'
import { isFinal, isResting, statusWords } from '../../machines/lifecycle/ending.ts'
import type { CommitRange } from '../base/changes.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { TroupeError } from '../base/errors.ts'
import { removeTree } from '../base/files.ts'
import { someOf } from '../base/text.ts'
import { requireUnpruned } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import type { Choice } from '../workflows/contract.ts'
import type { Applied, ApplyOptions, ApplyTarget } from '../workspace/apply.ts'
import type { Git } from '../workspace/git.ts'
import { deleteRunRefs, patchBetween } from '../workspace/objects.ts'
import { requireRepository, storageOf } from '../workspace/repository.ts'
import type { MadeBranch } from '../workspace/review-branch.ts'
import { resultsToFind } from './applied.ts'
import type { Catalog } from './catalog.ts'
import type { Controls } from './controls.ts'

export interface ResultsOptions {
  store: Store
  folder: DataFolder
  catalog: Catalog
  controls: Controls
}

interface ApplyChoice extends Choice, ApplyOptions {
  /** The commit that the person was shown. */
  expected?: string
}

/** What a person does with a run's outcome. Only `diff` is open to a model. */
export class Results {
  readonly #options: ResultsOptions

  constructor(options: ResultsOptions) {
    this.#options = options
  }

  /** The two commits to compare, and where they are kept. */
  async change(id: string, choice: Choice): Promise<CommitRange & { git: Git }> {
    const { catalog } = this.#options
    const workflow = await catalog.workflowOf(id)
    const run = catalog.read(id, workflow)
    requireUnpruned(run.row)
    const range = workflow.change(run, choice)
    const { repository } = run.spec.workspace
    requireRepository(repository)
    return { ...range, git: storageOf(repository) }
  }

  async diff(id: string, choice: Choice = {}): Promise<Buffer> {
    const { git, from, to } = await this.change(id, choice)
    return patchBetween(git, from, to)
  }

  /** Returns the paths that changed. */
  async apply(id: string, choice: ApplyChoice = {}): Promise<string[]> {
    return (await this.applyInDetail(id, choice)).paths
  }

  async applyInDetail(id: string, choice: ApplyChoice): Promise<Applied & { setAside: string[] }> {
    const { catalog } = this.#options
    const workflow = await catalog.workflowOf(id)
    const { applyResult } = await import('../workspace/apply.ts')
    const target = await this.#target(id, choice)
    const result = workflow.result(catalog.read(id, workflow), choice)
    if (choice.expected !== undefined && choice.expected !== result)
      throw new TroupeError(
        msg`Run ${id} has a newer result than the one that you were shown.`,
        msg`Nothing was changed. Look at it, and apply again.`,
      )
    const setAside = workflow.setAside?.(catalog.read(id, workflow), choice) ?? []
    return { ...(await applyResult(target, result, choice)), setAside }
  }

  /** The branch is the person's own: no discard deletes it. */
  async branch(id: string, { branch, ...choice }: Choice & { branch?: string } = {}): Promise<MadeBranch> {
    const { store, catalog } = this.#options
    const workflow = await catalog.workflowOf(id)
    const run = catalog.read(id, workflow)
    const steps = workflow.commits(run, choice)
    requireUnpruned(run.row)
    requireRepository(run.spec.workspace.repository)
    const chosen = workflow.results(run).find(({ commit }) => commit === steps.at(-1)?.commit)
    const { makeReviewBranch } = await import('../workspace/review-branch.ts')
    const made = await makeReviewBranch(
      run.spec.workspace,
      branch ?? `troupe/${id}-${chosen?.name ?? choice.name}`,
      steps,
    )
    const setAside = workflow.setAside?.(run, choice) ?? []
    if (setAside.length > 0)
      made.notes.push(msg`It lacks the changes that were set aside, in ${someOf(setAside, 20)}.`)
    store.reviewBranches.set(id, made)
    return made
  }

  async undo(id: string, options: ApplyOptions = {}): Promise<string[]> {
    const { undoApply } = await import('../workspace/apply.ts')
    return undoApply(await this.#target(id, options), options)
  }

  /** Forgets a run, and deletes what it made. Returns lines for the person. */
  async discard(id: string): Promise<string[]> {
    const { store, folder, catalog, controls } = this.#options
    const workflow = await catalog.workflowOf(id)
    const { status, interrupted } = catalog.summary(id)
    if (!isResting(status) && !interrupted)
      throw new TroupeError(msg`Run ${id} is ${statusWords[status]}.`, msg`Cancel it first.`)
    if (store.applies.get(id)?.state === 'writing') {
      throw new TroupeError(
        msg`An apply of run ${id} was interrupted.`,
        msg`Finish it with \`apply\`, or take it back with \`apply --undo\`.`,
      )
    }
    if (!isFinal(status)) await controls.cancel(id, 'person')
    const run = catalog.read(id, workflow)
    const { row } = run
    if (!isFinal(row.status)) {
      throw new TroupeError(
        msg`Run ${id} is ${statusWords[row.status]}. ${row.ending?.reason ?? ''}`,
        msg`Cancel it, then discard it again.`,
      )
    }

    const { repository } = run.spec.workspace
    const lines: string[] = []
    if (existsSync(repository.commonDir)) {
      const { unappliedResult: lost } = await catalog.application(id)
      if (lost !== null)
        lines.push(
          `Its result was not applied. Until git collects it, \`git branch rescued-${id} ${lost.commit}\` gets it back.`,
        )
      lines.push(...((await workflow.discard?.(run)) ?? []))
      await deleteRunRefs(storageOf(repository), id)
    }
    for (const { path } of store.worktrees.of(id)) await removeTree(path)
    await removeTree(join(folder.logs, id))
    store.runs.delete(id)
    return lines
  }

  async #target(id: string, { dryRun }: ApplyOptions): Promise<ApplyTarget> {
    const { store, folder, catalog } = this.#options
    const workflow = await catalog.workflowOf(id)
    const run = store.db.transaction(() => {
      requireUnpruned(catalog.row(id))
      // Retention counts from here, so that an old run's apply can still be undone.
      if (!dryRun) store.runs.touch(id)
      return catalog.read(id, workflow)
    })
    const results = resultsToFind(run, workflow).map(({ commit }) => commit)
    return { runId: id, workspace: run.spec.workspace, folder, applies: store.applies, results }
  }
}
