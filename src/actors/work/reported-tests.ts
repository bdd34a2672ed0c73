import { join } from 'node:path'
import { lstatIfThere } from '../base/files.ts'
import { findUntracked } from '../workspace/dependencies.ts'
import { within } from '../workspace/paths.ts'
import type { Worktree } from '../workspace/worktrees.ts'
import type { CommandOutcome } from './confined-command.ts'
import { readTestReport } from './test-reports/read.ts'
import type { TestReport } from './test-reports/report.ts'

/** A file's timestamp comes from a coarser clock than `Date.now()`. */
const clockTickMs = 20

/** The tests that a command reported, in its output or in files that are newer than its start. */
export async function testsReported(
  { git, path: root, dependencies }: Worktree,
  { stdout, stderr }: CommandOutcome,
  began: number,
): Promise<TestReport | null> {
  const isDependency = within(dependencies.filter((path) => path.endsWith('node_modules')))
  const newFiles: string[] = []
  // The command may have damaged its checkout, which the next checkout deals with.
  const found = await findUntracked(git, root, (path) => path.endsWith('.xml') || isDependency(path)).catch(
    (): string[] => [],
  )
  for (const path of found) {
    const stats = await lstatIfThere(join(root, path))
    if (stats?.isFile() && stats.mtimeMs >= began - clockTickMs) newFiles.push(path)
  }
  return readTestReport({ stdout, stderr, worktree: root, newFiles })
}
