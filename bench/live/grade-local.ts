import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { TroupeError } from '../../src/actors/base/errors.ts'
import { removeTree } from '../../src/actors/base/files.ts'
import {
  buildConfiguration,
  runnerConfiguration,
  testFiles,
} from '../../src/actors/work/protection/judge-files.ts'
import { nulTerminated, type Git } from '../../src/actors/workspace/git.ts'
import { changesBetween } from '../../src/actors/workspace/objects.ts'
import { matching } from '../../src/actors/workspace/paths.ts'
import type { Grading, Task } from './tasks.ts'
import { openWorkspace } from './workspace.ts'

export interface Grade {
  resolved: boolean
  /** The changed paths that did not count. */
  setAside: string[]
  log: string
}

const looksLikeJudge = matching([
  ...testFiles,
  ...buildConfiguration,
  ...runnerConfiguration,
  '**/{package.json,node_modules}',
])

/** Runs the tests in a fresh checkout, which gets only the changes that count. */
export async function gradeLocal(
  base: Git,
  task: Task,
  grading: Grading,
  { before, after }: { before: string; after: string },
  signal: AbortSignal,
): Promise<Grade> {
  const changed = (await changesBetween(base, before, after)).map(({ path }) => path)
  const counts = countingRule(grading)
  const counted = changed.filter(counts)

  await using workspace = await openWorkspace(base, task, signal)
  if (grading.hiddenTests) cpSync(grading.hiddenTests, workspace.root, { recursive: true })
  if (counted.length > 0) {
    await workspace.git.bytes(['read-tree', before])
    await workspace.git.bytes(
      ['restore', '--worktree', `--source=${after}`, '--pathspec-from-file=-', '--pathspec-file-nul'],
      { input: nulTerminated(counted) },
    )
  }
  const { failed, code, all, shortMessage } = await workspace.run(grading.test)
  if (code === 'ENOENT' && counted.length === 0)
    throw new TroupeError(`The tests of ${task.id} cannot be started. ${shortMessage}`, 'Correct its `test`.')
  const unseen = grading.mustPrint.filter((text) => !all.includes(text))
  return {
    resolved: !failed && unseen.length === 0,
    setAside: changed.filter((path) => !counts(path)),
    log: [all, shortMessage ?? [], unseen.map((text) => `It did not print: ${text}`)].flat().join('\n'),
  }
}

/** Once for each task, before anything is spent on it. */
export async function requireFailingBase(
  base: Git,
  task: Task,
  grading: Grading,
  signal: AbortSignal,
): Promise<void> {
  const proof = join(base.options.gitDir, 'failing-tests.log')
  if (existsSync(proof)) return
  const { resolved, log } = await gradeLocal(base, task, grading, { before: 'main', after: 'main' }, signal)
  if (!resolved) return writeFileSync(proof, log)
  // The remedy is a new commit, which has to be fetched.
  await removeTree(base.options.gitDir)
  throw new TroupeError(
    `The tests of ${task.id} pass with no change.`,
    'Commit a test that fails until it is solved.',
  )
}

/** A glob never opens a test or a runner's config to the agent. Only naming the very file does. */
function countingRule({ editable, hiddenTests, test }: Grading): (path: string) => boolean {
  const isEditable = matching(editable)
  const hidden = hiddenTests === undefined ? [] : filesIn(hiddenTests)
  const named = test.map((word) => word.replace(/^\.\//, ''))
  return (path) =>
    !hidden.includes(path) &&
    (editable.includes(path) || (isEditable(path) && !looksLikeJudge(path) && !named.includes(path)))
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/'))
}
