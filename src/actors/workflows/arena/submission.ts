import { join } from 'node:path'
import type { Submission } from '../../../machines/arena/contestant.ts'
import { withScratchFolder } from '../../base/files.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { linesBetween } from '../../workspace/objects.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { setAside } from './set-aside.ts'
import type { MatchSpec } from './spec.ts'

/** Commits what a contestant's worktree holds, with and without what is set aside, and records both. */
export async function submitWork(
  run: RunScope,
  spec: MatchSpec,
  steps: RunSteps,
  { actor, signal }: Use,
): Promise<Submission> {
  const { runId, store } = run
  const { base, baseTree } = spec.workspace
  const recorded = store.contestants.submission(runId, actor)
  if (recorded !== undefined) return { commit: recorded.commit }
  const whole = await steps.capture(actor, base, { actor, signal })
  if ('problem' in whole) return whole

  const git = steps.git.with({ signal })
  const kept = await withScratchFolder(run.folder.scratch, (folder) =>
    setAside(git, join(folder, 'index'), whole, spec.protection),
  )
  const commitOf = async (name: string, tree: string): Promise<string> =>
    tree === baseTree
      ? base
      : steps.commit(name, tree, base, `The work of ${actor} in match ${runId}`, signal)
  const commit = await commitOf(actor, kept.tree)
  const wholeCommit = kept.tree === whole.tree ? commit : await commitOf(`${actor}-whole`, whole.tree)
  store.contestants.addSubmission(runId, actor, {
    commit,
    wholeCommit,
    setAside: kept.paths,
    leftOut: whole.leftOut,
    files: await linesBetween(git, base, commit),
  })
  return { commit }
}
