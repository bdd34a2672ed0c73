import { join } from 'node:path'
import type { Submission } from '../../../machines/arena/contestant.ts'
import { withScratchFolder } from '../../base/files.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { linesBetween } from '../../workspace/objects.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { Entries, scoredSchema } from './entries.ts'
import { withoutNewTests } from './new-tests.ts'
import { setAside } from './set-aside.ts'
import type { MatchSpec } from './spec.ts'

/** Gives the commit that is scored. `use.actor` is the contestant. */
export async function submitWork(
  run: RunScope,
  spec: MatchSpec,
  steps: RunSteps,
  entry: string,
  use: Use,
): Promise<Submission> {
  const { runId, store } = run
  const { actor, signal } = use
  const { base, baseTree } = spec.workspace
  const submission = await commitWork(run, spec, steps, entry, use)
  if ('problem' in submission) return submission
  const entries = new Entries(store, runId, spec)
  const recorded = entries.scored(entry)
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
        : await steps.commit(`${entry}-scored`, tree, base, message, signal)
  store.effects.record(entries.key(entry, 'scored'), scoredSchema, { commit, unscored: paths })
  return { commit }
}

/** Commits what a contestant's worktree holds, with and without what is set aside, and records both. */
async function commitWork(
  run: RunScope,
  spec: MatchSpec,
  steps: RunSteps,
  entry: string,
  { actor, signal }: Use,
): Promise<Submission> {
  const { runId, store } = run
  const { base, baseTree } = spec.workspace
  const recorded = store.contestants.submission(runId, entry)
  if (recorded !== undefined) return { commit: recorded.commit }
  const whole = await steps.capture(actor, base, { actor, signal })
  if ('problem' in whole) return whole

  const git = steps.git.with({ signal })
  const kept = await withScratchFolder(run.folder.scratch, (folder) =>
    setAside(git, join(folder, 'index'), whole, spec.protection, Object.keys(spec.hiddenFiles)),
  )
  // A later round builds on the earlier one's commits, so that `apply` knows it for the same line of work.
  const start = new Entries(store, runId, spec).start(actor)
  async function commitOf(name: string, tree: string, parent = base): Promise<string> {
    if (tree === baseTree) return base
    if (parent !== base && tree === (await git.text(['rev-parse', `${parent}^{tree}`]))) return parent
    return steps.commit(name, tree, parent, `The work of ${actor} in match ${runId}`, signal)
  }
  const commit = await commitOf(entry, kept.tree, start?.commit)
  const wholeCommit =
    kept.tree === whole.tree ? commit : await commitOf(`${entry}-whole`, whole.tree, start?.wholeCommit)
  store.contestants.addSubmission(runId, entry, {
    commit,
    wholeCommit,
    setAside: kept.paths,
    leftOut: whole.leftOut,
    files: await linesBetween(git, base, commit),
  })
  return { commit }
}
