import { join } from 'node:path'
import * as z from 'zod'
import type { Submission } from '../../../machines/arena/contestant.ts'
import { withScratchFolder } from '../../base/files.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { Store } from '../../store/store.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { linesBetween } from '../../workspace/objects.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { withoutNewTests } from './new-tests.ts'
import { setAside } from './set-aside.ts'
import type { MatchSpec } from './spec.ts'

/** The commit that the checks run on, and the new files that it leaves out. */
const scoredSchema = z.object({ commit: z.string(), unscored: z.array(z.string()) })
export type Scored = z.infer<typeof scoredSchema>

const scoredKey = (runId: string, actor: string) => ({ runId, actor, step: 'scored' }) as const

export function recordedScored({ effects }: Store, runId: string, actor: string): Scored | undefined {
  return effects.recall(scoredKey(runId, actor), scoredSchema)?.result
}

/** Gives the commit that is scored. */
export async function submitWork(
  run: RunScope,
  spec: MatchSpec,
  steps: RunSteps,
  use: Use,
): Promise<Submission> {
  const { runId, store } = run
  const { actor, signal } = use
  const { base, baseTree } = spec.workspace
  const submission = await commitWork(run, spec, steps, use)
  if ('problem' in submission) return submission
  const recorded = recordedScored(store, runId, actor)
  if (recorded !== undefined) return { commit: recorded.commit }

  const { tree, paths } = await withScratchFolder(run.folder.scratch, (folder) =>
    withoutNewTests(steps.git.with({ signal }), join(folder, 'index'), submission.commit, spec),
  )
  const message = `The work of ${actor} in match ${runId}, without its new tests`
  const commit =
    paths.length === 0
      ? submission.commit
      : tree === baseTree
        ? base
        : await steps.commit(`${actor}-scored`, tree, base, message, signal)
  store.effects.record(scoredKey(runId, actor), scoredSchema, { commit, unscored: paths })
  return { commit }
}

/** Commits what a contestant's worktree holds, with and without what is set aside, and records both. */
async function commitWork(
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
