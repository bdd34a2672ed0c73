import { isAbsolute } from 'node:path'
import { english, msg, type Message } from '../../../machines/base/message.ts'
import { showCommand } from '../../base/command-line.ts'
import { TroupeError } from '../../base/errors.ts'
import { clipStart, plain } from '../../base/text.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { CheckRow } from '../../store/contestants.ts'
import { parseRecord } from '../../store/records.ts'
import type { CommitOutcome, CommitRunner } from '../../work/command-at-commit.ts'
import { logName } from '../../work/command-log.ts'
import { denialHint, explainFailure, type CommandOutcome } from '../../work/confined-command.ts'
import { missingTests, testReportSchema, type TestReport } from '../../work/test-reports/report.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { Entries } from './entries.ts'
import { provisionalRound, type MatchSpec } from './spec.ts'

const shownChars = 2000

/**
 * A check whose program cannot be started on the base commit, and is not one that a contestant could create.
 */
export class UnrunnableCheck extends TroupeError {}

export interface Turn {
  entry: string
  commit: string
  round: number
  /** The checkout has the hidden files. */
  hasHidden?: boolean
}

type CheckRun = Pick<Turn, 'entry' | 'round'> & { position: number }

function stepOf({ entry, round, position }: CheckRun): string {
  const [, ...roundAndTry] = entry.split('-')
  return [
    ...(round === provisionalRound ? roundAndTry : ['final', round, entry]),
    'check',
    position + 1,
  ].join('-')
}

/** A contestant runs its own provisional checks, and the run itself runs all others. */
export function checkLog(check: CheckRun): string {
  const [id = ''] = check.entry.split('-')
  return logName(check.round === provisionalRound && id !== 'base' ? id : 'run', stepOf(check))
}

/** Runs the checks that have no result in this round yet, each in a clean checkout, and records each as it ends. */
export async function runChecks(
  { runId, store }: RunScope,
  spec: MatchSpec,
  commands: CommitRunner,
  { entry, commit, round, hasHidden }: Turn,
  { actor, signal }: Use,
): Promise<void> {
  const { checks, checkTimeoutMs: timeoutMs, sandbox, countTests, workspace } = spec
  const entries = new Entries(store, runId, spec)
  const isBase = entry === entries.base || entry === entries.baseWithHidden
  const baseRows = isBase ? [] : entries.checks(entries.base, Math.min(round, 1))
  const done = entries.checks(entry, round).map(({ position }) => position)
  for (const [position, { argv, isHidden }] of checks.entries()) {
    if (done.includes(position) || (isHidden && !hasHidden)) continue
    // All checks share one slot, and so run one at a time: in parallel they would compete for ports and could
    // time out.
    const command = {
      actor,
      step: stepOf({ entry, round, position }),
      slot: 'checks',
      commit,
      parent: isBase ? undefined : workspace.base,
      argv,
      timeoutMs,
      sandbox,
      watch: [],
      readsTests: countTests,
    }
    const outcome = await commands.run(command, signal)
    if (isBase && outcome.neverStarted && !mayBeCreated(argv[0] ?? '')) {
      throw new UnrunnableCheck(
        msg`The check \`${showCommand(argv)}\` ${explainFailure(outcome)}`,
        msg`Correct the command, or install its program.`,
      )
    }
    store.db.transaction(() => {
      store.contestants.addCheck(runId, entry, {
        round,
        position,
        failure:
          outcome.failure ??
          skippedTests(
            baseRows.find((row) => row.position === position),
            outcome,
            round,
          ),
        tests: outcome.tests && JSON.stringify(outcome.tests),
        output: endOf(outcome),
        ms: outcome.ms,
      })
      store.runs.setCrashes(runId, 0)
    })
  }
}

function skippedTests(base: CheckRow | undefined, { tests }: CommitOutcome, round: number): Message | null {
  // After the first final round, an incremental build may find that the tests have passed already.
  if (round > 1 && tests === null) return null
  return base === undefined ? null : missingTests(testsIn(base), tests, base.failure !== null)
}

export function testsIn({ tests }: CheckRow): TestReport | null {
  return tests === null ? null : parseRecord(testReportSchema, tests, msg`a check's tests`)
}

/** The task may be to write a program that the check runs by its path in the repository. */
function mayBeCreated(program: string): boolean {
  return /[/\\]/.test(program) && !isAbsolute(program) && !program.includes('node_modules')
}

function endOf({ stdout, stderr, wasDenied }: CommandOutcome): string {
  const ends = [stdout, stderr].map((text) => clipStart(plain(text).trim(), shownChars))
  return [...ends, wasDenied && english(denialHint)].filter(Boolean).join('\n')
}
