import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { duration } from '../../machines/base/amounts.ts'
import { showCommand } from '../base/command-line.ts'
import { clipStart, plain } from '../base/text.ts'
import { runCommand, type ProcessResult } from '../process/run-command.ts'
import { tempVariables, withTempFolder } from '../process/temp-folder.ts'
import { withProgramFile } from '../process/windows-program.ts'
import type { RunScope } from '../runtime/run-scope.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import { buildVariablesFor } from '../workspace/build-folders.ts'
import { removeRunawayFiles, requireRoomAfter } from '../workspace/disk.ts'

export interface CommandSpec {
  argv: string[]
  /** Relative to the worktree. */
  cwd?: string
  env?: Record<string, string>
  timeoutMs: number
  /** `always` confines it even in a run that has full access. */
  sandbox: boolean | 'always'
}

export interface CommandOutcome {
  /** Completes the sentence "The command …". Null only if it exited with 0 in time. */
  failure: string | null
  neverStarted: boolean
  /** Whether it seems to have run into the sandbox. */
  wasDenied: boolean
  stdout: string
  stderr: string
  ms: number
  /** How long dsh stood still while it ran. */
  suspendedMs: number
}

export interface CommandPlace {
  actor: string
  /** Names the log file. */
  step: string
  worktree: string
}

const shownStderrChars = 1500

export const denialHint =
  'The sandbox may have denied it: commands can write only to their worktree and the temporary folder. ' +
  'Only the config file can lift that, with `sandbox: false`.'

/** Runs a command in a worktree under the sandbox mode that the run began with, and keeps its log. */
export async function runConfined(
  run: RunScope,
  { rights, commands }: RunSpec,
  { argv, cwd = '.', env = {}, timeoutMs, sandbox }: CommandSpec,
  { actor, step, worktree }: CommandPlace,
  signal: AbortSignal,
): Promise<CommandOutcome> {
  const mode = sandbox === 'always' ? 'workspace-write' : sandbox ? rights.sandboxMode : 'danger-full-access'
  const runnable = (): string[] =>
    process.platform === 'win32'
      ? withProgramFile(argv, join(worktree, cwd), { ...process.env, ...env })
      : argv
  const confined =
    mode === 'danger-full-access' ? undefined : await run.ports.sandbox.confine(runnable(), mode, worktree)
  const began = Date.now()
  const running = withTempFolder(run.reaper.marker(), confined !== undefined, (temp) => {
    const request = {
      ...commands,
      actor,
      argv: confined?.argv ?? argv,
      cwd: join(worktree, cwd),
      env: { ...tempVariables(confined?.tempFolder ?? temp), ...buildVariablesFor(worktree), ...env },
      timeoutMs,
    }
    return runCommand(request, run.reaper, signal)
  })
  await Promise.allSettled([running])
  if (await removeRunawayFiles(worktree, began)) {
    const nothing = { neverStarted: false, wasDenied: false, stdout: '', stderr: '', suspendedMs: 0 }
    return { failure: 'filled the disk', ms: Date.now() - began, ...nothing }
  }
  const result = await running

  const neverStarted =
    result.startError !== null ||
    (result.exitCode !== null && confined?.failedToStart(result.exitCode, result.stderr) === true)
  const failure = statusOf(result, timeoutMs, neverStarted)
  const wasDenied = failure !== null && confined?.wasDenied(result.stderr) === true
  if (failure !== null) await requireRoomAfter(result.stdout + result.stderr, worktree)

  const logs = join(run.folder.logs, run.runId)
  await mkdir(logs, { recursive: true })
  const log = [
    `$ ${showCommand(argv)}`,
    failure ?? 'exited with status 0',
    '--- stdout',
    result.stdout,
    '--- stderr',
    result.stderr,
  ]
  await writeFile(join(logs, `${actor}-${step}.log`), log.join('\n'))
  const { stdout, stderr, ms, suspendedMs } = result
  return { failure, neverStarted, wasDenied, stdout, stderr, ms, suspendedMs }
}

/** Completes the sentence "The command …" for one that failed, with what it had to say. */
export function explainFailure({ failure, wasDenied, stderr }: CommandOutcome): string {
  const said = clipStart(plain(stderr).trim(), shownStderrChars)
  return [`${failure}.`, said && `The end of its stderr:\n${said}`, wasDenied && denialHint]
    .filter(Boolean)
    .join('\n')
}

function statusOf(
  { startError, timedOut, signal, exitCode }: ProcessResult,
  timeoutMs: number,
  neverStarted: boolean,
): string | null {
  if (startError !== null) return `could not be started, as it was not found or cannot be run (${startError})`
  if (timedOut) return `timed out after ${duration(timeoutMs)}`
  if (signal !== null) return `was killed by ${signal}`
  if (neverStarted)
    return `could not be started, as it was not found or cannot be run (exit status ${exitCode})`
  return exitCode === 0 ? null : `exited with status ${exitCode}`
}
