import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { msg, type Message } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import type { AgentEnd } from '../../machines/lifecycle/agent-end.ts'
import type { Deadline } from '../../machines/lifecycle/timed-run.ts'
import { showCommand } from '../base/command-line.ts'
import { reasonOf } from '../base/errors.ts'
import { withScratchFolder } from '../base/files.ts'
import { someOf } from '../base/text.ts'
import { markerVariable } from '../process/environment.ts'
import { clearLiveStatus } from '../runtime/live-status.ts'
import type { RunScope } from '../runtime/run-scope.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import { captureEdit, type Edit } from '../workspace/capture.ts'
import { requireRoom } from '../workspace/disk.ts'
import type { Git } from '../workspace/git.ts'
import { commitTree, pin } from '../workspace/objects.ts'
import type { PathTest } from '../workspace/paths.ts'
import { requireRepository, storageOf } from '../workspace/repository.ts'
import { Worktrees, type Use, type Worktree } from '../workspace/worktrees.ts'
import { agentEdits, type EditTask } from './agent-edit.ts'
import type { CheckoutRunner } from './checkout-runner.ts'
import { explainFailure, runConfined } from './confined-command.ts'
import { LocalRunner } from './local-runner.ts'
import { SetupError } from './setup-error.ts'
import { SlurmRunner } from './slurm/runner.ts'

type Captured = Edit | { problem: Message }

/** The parts that every kind of run is built from: agents that edit, commits, and commands at a commit. */
export class RunSteps {
  readonly git: Git
  readonly worktrees: Worktrees
  readonly commands: CheckoutRunner
  readonly #run: RunScope
  readonly #spec: RunSpec

  constructor(run: RunScope, spec: RunSpec) {
    const { runId, store, folder, reaper, log } = run
    const { workspace, slurm } = spec
    this.#run = run
    this.#spec = spec
    // git outlives a killed host too, and must not write while the next one does.
    this.git = storageOf(workspace.repository).with({ env: { [markerVariable]: reaper.marker('git') } })
    const setUp = (path: string, use: Use): Promise<void> => this.#setUp(path, use)
    this.worktrees = new Worktrees({
      runId,
      workspace,
      git: this.git,
      folder: slurm ? { ...folder, worktrees: join(slurm.directory, 'worktrees') } : folder,
      rows: store.worktrees,
      reaper,
      setUp,
      log,
    })
    this.commands = new (slurm ? SlurmRunner : LocalRunner)(run, spec, this.worktrees)
  }

  /** Clears up after an earlier host. Returns the run's deadline, with only its live time charged. */
  async recover(signal: AbortSignal): Promise<Deadline> {
    const { runId, reaper, time } = this.#run
    const { workspace, ceilings } = this.#spec
    await reaper.sweep()
    clearLiveStatus(join(this.#run.folder.logs, runId))
    requireRepository(workspace.repository)
    await this.worktrees.clearStaleLocks()
    await pin(this.git.with({ signal }), runId, 'base', workspace.base)
    await this.worktrees.dependencies.freeze(signal)
    return { deadline: Math.round(Date.now() + ceilings.run.ms - time.ms) }
  }

  /** A turn that ended on a full disk does not count: the agent's writes may have failed. */
  async edit(task: EditTask, signal: AbortSignal): Promise<AgentEnd> {
    const end = await agentEdits(this.#run, this.#spec, this.worktrees, task, signal)
    await requireRoom(this.#run.folder.worktrees)
    return end
  }

  /** Ends what the agent left running, and reads its edit. What the agent broke is a problem, not an error. */
  async capture(slot: string, parent: string, use: Use, mayAdd?: PathTest): Promise<Captured> {
    const edit = await this.#reading(slot, use, (worktree) =>
      captureEdit(worktree, parent, this.#spec.workspace, mayAdd),
    )
    if ('leftOut' in edit && edit.leftOut.length > 0)
      this.#run.log(msg`Left out of the commit of ${use.actor}: ${someOf(edit.leftOut)}.`)
    return edit
  }

  /** As `capture`, for an agent that goes on. It stages a copy of the index, so the later capture decides afresh. */
  preview(slot: string, parent: string, use: Use, mayAdd?: PathTest): Promise<Captured> {
    return this.#reading(slot, use, (worktree) =>
      withScratchFolder(this.#run.folder.scratch, async (scratch) => {
        const indexFile = join(scratch, 'index')
        await cp(present(worktree.git.options.indexFile), indexFile, { preserveTimestamps: true })
        return captureEdit(
          { ...worktree, git: worktree.git.with({ indexFile }) },
          parent,
          this.#spec.workspace,
          mayAdd,
        )
      }),
    )
  }

  /** Commits a tree under `refs/troupe/<run>/<name>`. */
  async commit(
    name: string,
    tree: string,
    parent: string,
    message: string,
    signal: AbortSignal,
  ): Promise<string> {
    const git = this.git.with({ signal })
    const commit = await commitTree(git, tree, parent, message)
    await pin(git, this.#run.runId, name, commit)
    return commit
  }

  async #reading(
    slot: string,
    { actor, signal }: Use,
    read: (worktree: Worktree) => Promise<Edit>,
  ): Promise<Captured> {
    await this.#run.reaper.sweep(actor)
    const worktree = await this.worktrees.find(slot, signal)
    if (worktree === undefined) return { problem: msg`Its worktree was deleted.` }
    try {
      return await read(worktree)
    } catch (error) {
      signal.throwIfAborted()
      await this.worktrees.requireUsable(error)
      return { problem: msg`Its edit could not be captured. ${reasonOf(error)}` }
    }
  }

  async #setUp(worktree: string, { actor, signal }: Use): Promise<void> {
    const { setup } = this.#spec.workspace
    if (setup === null) return
    const outcome = await runConfined(
      this.#run,
      this.#spec,
      setup,
      { actor, step: 'setup', worktree },
      signal,
    )
    if (outcome.failure === null) return
    throw new SetupError(
      msg`The setup command \`${showCommand(setup.argv)}\` ${explainFailure(outcome)}`,
      msg`Fix the cause and resume the run.`,
    )
  }
}
