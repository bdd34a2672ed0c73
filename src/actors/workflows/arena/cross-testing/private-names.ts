// Tells a test set that leans on its owner's own names from one that has caught a bug.
import { readableDiff } from '../diffs.ts'
import { taskOf } from '../spec.ts'
import type { OwnTests } from './own-tests.ts'
import type { CrossTestScope, TestRun } from './test-runs.ts'

/** `onRivals` has each changed rival's runs. On all, the set lacks a private name, or fails to load with no name given. */
export async function leansOnOwnNames(
  { run, spec, git }: CrossTestScope,
  { owner, changes }: OwnTests,
  onRivals: TestRun[][],
): Promise<boolean> {
  if (onRivals.length === 0 || onRivals.some((runs) => runs.every(({ failure }) => failure === null)))
    return false
  const task = [taskOf(spec), ...run.store.guidance.of(run.runId)].join('\n')
  const added =
    (await readableDiff(git, spec.workspace.base, owner.commit)).match(/^\+.*/gm)?.join('\n') ?? ''
  // After any other dot it is a use of something else's name, such as a library's method.
  const isPrivate = (name: string): boolean =>
    new RegExp(`(?<![\\w.])((self|this|exports)\\.)?${name}\\b`).test(added) &&
    !new RegExp(`\\b${name}\\b`).test(task)
  const isInSet = (path: string): boolean =>
    changes.some((change) => change.path.endsWith(path) || path.endsWith(change.path))
  return onRivals.every((runs) =>
    runs.some(({ missingNames, tests }) =>
      missingNames.length > 0
        ? missingNames.some(isPrivate)
        : tests?.tallies.some(({ unloaded }) => unloaded.some(isInSet)),
    ),
  )
}
