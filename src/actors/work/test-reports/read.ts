import type { TestReport } from './report.ts'

export interface FinishedRun {
  stdout: string
  stderr: string
  worktree: string
  newFiles: string[]
}

export function readTestReport(_run: FinishedRun): Promise<TestReport | null> {
  return Promise.resolve(null)
}
