import { msg, type Message } from '../../machines/base/message.ts'
import type { CacheChoice } from '../workspace/commit-caches.ts'
import type { Fingerprint } from '../workspace/fingerprint.ts'
import type { Origin } from '../workspace/worktrees.ts'
import type { CommandOutcome, CommandSpec } from './confined-command.ts'
import type { TestReport } from './test-reports/report.ts'

export interface CommitCommand extends CommandSpec, CacheChoice {
  actor: string
  step: string
  /** Commands in one slot share a checkout, and take turns. */
  slot: string
  /** A slot whose commands it takes turns with, in place of its own. */
  queue?: string
  origin?: Origin
  /** Files and folders to fingerprint before the command and after it. */
  watch: string[]
  /** Commands that may fill the caches. Each runs first, unless it has run on this commit's caches. */
  builds?: string[][]
  /** With caches, runs the command once beforehand, so that the run which counts builds nothing. */
  warmsUp?: boolean
  /** Its result depends on the clock. */
  isTimed?: boolean
  readsTests?: boolean
  /** A file that the command writes. It is deleted beforehand, so a stale one is never read. */
  resultFile?: string
  /** The node to run on, for a value that is to be compared with one from there. If it is down, any other will do. */
  site?: string
  /** Later commands need what it leaves in the caches, so its outcome alone is no use after a restart. */
  isPreparation?: boolean
  /** It is tried without its builds, and may run again after them. */
  isBeforeBuilds?: boolean
}

export interface CommitOutcome extends CommandOutcome {
  /** The watched paths as the command found them. Null if it never ran. */
  inputs: Fingerprint | null
  /** The watched files that it changed or deleted. */
  changedInputs: string[]
  /** What its test runner reported, if the command asked for that. */
  tests: TestReport | null
  /** The text of `resultFile`, if the command wrote it. */
  resultText?: string
  /** The node or the slot that it ran on, if there are several. */
  site?: string
}

/** Runs a command in a clean checkout of a commit. Plain data both ways, so that it can run elsewhere. */
export interface CommitRunner {
  run(command: CommitCommand, signal: AbortSignal): Promise<CommitOutcome>
}

/** The outcome of a command that could not run. `because` completes "It could not run, because …". */
export function notRun(because: Message, stderr: string): CommitOutcome {
  return {
    failure: msg`could not run, because ${because}`,
    neverStarted: true,
    wasDenied: false,
    stdout: '',
    stderr,
    ms: 0,
    suspendedMs: 0,
    inputs: null,
    changedInputs: [],
    tests: null,
  }
}
