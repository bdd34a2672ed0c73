import { isAbsolute } from 'node:path'
import { showCommand } from '../../base/command-line.ts'
import { TroupeError } from '../../base/errors.ts'
import { clipStart, plain } from '../../base/text.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { CommitRunner } from '../../work/command-at-commit.ts'
import { denialHint, explainFailure, type CommandOutcome } from '../../work/confined-command.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { baseEntrant, type MatchSpec } from './spec.ts'

const shownChars = 2000

/**
 * A check whose program cannot be started on the base commit, and is not one that a contestant could create.
 */
export class UnrunnableCheck extends TroupeError {}

/** Runs the checks that `contestant` has no result for yet, each in a clean checkout, and records each as it ends. */
export async function runChecks(
  { runId, store }: RunScope,
  { checks, checkTimeoutMs: timeoutMs, sandbox }: MatchSpec,
  commands: CommitRunner,
  { contestant, commit }: { contestant: string; commit: string },
  { actor, signal }: Use,
): Promise<void> {
  const done = store.contestants.checks(runId, contestant).length
  for (const [position, { argv }] of [...checks.entries()].slice(done)) {
    // All checks share one slot, and so run one at a time: in parallel they would compete for ports and could
    // time out.
    const command = {
      actor,
      step: `check-${position + 1}`,
      slot: 'checks',
      commit,
      argv,
      timeoutMs,
      sandbox,
      watch: [],
    }
    const outcome = await commands.run(command, signal)
    if (contestant === baseEntrant && outcome.neverStarted && !mayBeCreated(argv[0] ?? '')) {
      throw new UnrunnableCheck(
        `The check \`${showCommand(argv)}\` ${explainFailure(outcome)}`,
        'Correct the command, or install its program.',
      )
    }
    store.db.transaction(() => {
      store.contestants.addCheck(runId, contestant, {
        position,
        failure: outcome.failure,
        output: endOf(outcome),
        ms: outcome.ms,
      })
      store.runs.setCrashes(runId, 0)
    })
  }
}

/** The task may be to write a program that the check runs by its path in the repository. */
function mayBeCreated(program: string): boolean {
  return /[/\\]/.test(program) && !isAbsolute(program) && !program.includes('node_modules')
}

function endOf({ stdout, stderr, wasDenied }: CommandOutcome): string {
  const ends = [stdout, stderr].map((text) => clipStart(plain(text).trim(), shownChars))
  return [...ends, wasDenied && denialHint].filter(Boolean).join('\n')
}
