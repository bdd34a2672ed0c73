import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { DataFolder } from '../base/data-folder.ts'
import { lstatIfThere, withScratchFolder } from '../base/files.ts'
import type { NamedResult, StoredRun } from '../workflows/contract.ts'
import type { AnyWorkflow } from '../workflows/table.ts'
import { heldResults, holds } from '../workspace/held-result.ts'
import { changesBetween } from '../workspace/objects.ts'
import { checkoutOf, storageOf } from '../workspace/repository.ts'
import type { Workspace } from '../workspace/schema.ts'
import { withWorkingTree } from '../workspace/working-tree.ts'

export interface AppliedResult extends NamedResult {
  /** HEAD holds it. Otherwise only the working tree does. */
  isCommitted: boolean
}

interface Reading {
  commits: string
  paths: string[]
  stamp: string
  applied: Promise<AppliedResult | null>
}

/** Each costs a few git commands, and a long run may keep hundreds of attempts. */
const mostResults = 20
const mostReadings = 50

/** The results to look for in the repository. The one that Troupe applied comes first, to win a tie. */
export function resultsToFind(run: StoredRun, workflow: AnyWorkflow): NamedResult[] {
  const recorded = run.store.applies.get(run.row.id)?.result
  const all = workflow.results(run)
  return [
    ...all.filter(({ commit }) => commit === recorded),
    ...all.filter(({ commit }) => commit !== recorded).slice(0, mostResults),
  ]
}

/** Reads from the repository which result of a run is applied. The page asks every second, so it remembers. */
export class AppliedResults {
  readonly #folder: DataFolder
  readonly #readings = new Map<string, Reading>()

  constructor(folder: DataFolder) {
    this.#folder = folder
  }

  async of(run: StoredRun, workflow: AnyWorkflow): Promise<AppliedResult | null> {
    const { row, spec, store } = run
    const results = resultsToFind(run, workflow)
    if (results.length === 0) return null
    try {
      return await this.#lookUp(row.id, spec.workspace, results)
    } catch {
      this.#readings.delete(row.id)
      // A pruned run's commits may be gone. For any other, what cannot be seen does not count as applied.
      const wasApplied = row.pruned !== null && store.applies.get(row.id)?.state === 'applied'
      return wasApplied && results[0] ? { ...results[0], isCommitted: true } : null
    }
  }

  async #lookUp(id: string, workspace: Workspace, results: NamedResult[]): Promise<AppliedResult | null> {
    const { repository } = workspace
    const known = this.#readings.get(id)
    const commits = JSON.stringify(results)
    const paths = known?.commits === commits ? known.paths : await pathsOf(workspace, results)
    const head = await checkoutOf(repository).text(['rev-parse', '--verify', 'HEAD'])
    const files = await Promise.all(paths.map((path) => lstatIfThere(join(repository.root, path))))
    const stamp = [commits, head, ...files.map((file) => [file?.ino, file?.size, file?.ctimeMs].join())].join(
      ' ',
    )
    if (known?.stamp === stamp) return known.applied

    const applied = this.#read(workspace, head, results)
    this.#readings.set(id, { commits, paths, stamp, applied })
    for (const old of [...this.#readings.keys()].slice(0, -mostReadings)) this.#readings.delete(old)
    return applied
  }

  #read(workspace: Workspace, head: string, results: NamedResult[]): Promise<AppliedResult | null> {
    const { base, repository } = workspace
    const commits = results.map(({ commit }) => commit)
    // Looking must add nothing to the person's repository, so new objects go to a scratch folder.
    return withScratchFolder(this.#folder.scratch, async (objects) => {
      await mkdir(join(objects, 'info'))
      await writeFile(join(objects, 'info', 'alternates'), `${join(repository.commonDir, 'objects')}\n`)
      const source = { workspace, folder: this.#folder, head, env: { GIT_OBJECT_DIRECTORY: objects } }
      const ranges = commits.map((to) => ({ from: base, to }))
      return withWorkingTree(source, ranges, async ({ git, tree }) => {
        const held =
          (await heldResults(git, tree, base, commits))[0] ?? (await heldResults(git, head, base, commits))[0]
        const result = results.find(({ commit }) => commit === held)
        return result ? { ...result, isCommitted: await holds(git, head, base, result.commit) } : null
      })
    })
  }
}

async function pathsOf({ repository, base }: Workspace, results: NamedResult[]): Promise<string[]> {
  const changes = await Promise.all(
    results.map(({ commit }) => changesBetween(storageOf(repository), base, commit)),
  )
  return [...new Set(changes.flat().map(({ path }) => path))]
}
