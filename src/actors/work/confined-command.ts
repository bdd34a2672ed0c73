import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { duration } from '../../machines/base/amounts.ts'
import { english, joined, msg, type Message } from '../../machines/base/message.ts'
import { showCommand } from '../base/command-line.ts'
import type { Confined, Rights } from '../base/ports.ts'
import { asShown, hideValues } from '../base/text.ts'
import { runCommand, type ProcessResult } from '../process/run-command.ts'
import { Tail } from '../process/tail.ts'
import { tempVariables, withTempFolder } from '../process/temp-folder.ts'
import { withProgramFile } from '../process/windows-program.ts'
import { withLiveStatus, type LiveStatus } from '../runtime/live-status.ts'
import type { RunScope } from '../runtime/run-scope.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import { removeRunawayFiles, requireRoomAfter } from '../workspace/disk.ts'
import { endOfStream, logName } from './command-log.ts'
import { commandEnvironment } from './environment.ts'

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
  failure: Message | null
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

export const liveOutputBytes = 4000

export const denialHint = msg`The sandbox may have denied it: commands can write only to their worktree and the temporary folder. Only the config file can lift that, with \`sandbox: false\`.`

/** Runs a command in a worktree under the sandbox mode that the run began with, and keeps its log. */
export async function runConfined(
  run: RunScope,
  { rights, commands, workspace }: RunSpec,
  { argv, cwd = '.', env = {}, timeoutMs, sandbox }: CommandSpec,
  { actor, step, worktree }: CommandPlace,
  signal: AbortSignal,
): Promise<CommandOutcome> {
  const inherited = commandEnvironment(workspace, worktree)
  const runnable = (): string[] =>
    process.platform === 'win32' ? withProgramFile(argv, join(worktree, cwd), { ...inherited, ...env }) : argv
  const confined = await confine(run, rights, sandbox, runnable, worktree)
  const began = Date.now()
  const logs = join(run.folder.logs, run.runId)
  const latest = new Tail(liveOutputBytes)
  const running = withTempFolder(run.reaper.marker(), confined !== undefined, (temp) => {
    const request = {
      ...commands,
      actor,
      argv: confined?.argv ?? argv,
      cwd: join(worktree, cwd),
      env: { ...inherited, ...tempVariables(confined?.tempFolder ?? temp), ...env },
      timeoutMs,
      onOutput: (chunk: Buffer) => latest.push(chunk),
    }
    return runCommand(request, run.reaper, signal)
  })
  const status = (): Partial<LiveStatus> => ({
    command: { step, since: began, output: hideValues(asShown(latest.text()), Object.values(env)) },
  })
  await withLiveStatus(logs, actor, status, Promise.allSettled([running]))
  if (await removeRunawayFiles(worktree, began)) {
    const nothing = { neverStarted: false, wasDenied: false, stdout: '', stderr: '', suspendedMs: 0 }
    return { failure: msg`filled the disk`, ms: Date.now() - began, ...nothing }
  }
  return outcomeOf(
    await running,
    confined,
    { argv, timeoutMs, worktree, log: join(logs, logName(actor, step)) },
    commands,
  )
}

/** Undefined if the command is to run with full access. */
export async function confine(
  run: RunScope,
  rights: Rights,
  sandbox: CommandSpec['sandbox'],
  argv: () => string[],
  worktree: string,
): Promise<Confined | undefined> {
  const mode = sandbox === 'always' ? 'workspace-write' : sandbox ? rights.sandboxMode : 'danger-full-access'
  return mode === 'danger-full-access' ? undefined : run.ports.sandbox.confine(argv(), mode, worktree)
}

interface Ended extends Pick<CommandSpec, 'argv' | 'timeoutMs'> {
  worktree: string
  /** The path of its log. */
  log: string
  /** What ended it, if the result cannot say. */
  failure?: Message
}

/** Says how a command ended, and writes its log. */
export async function outcomeOf(
  result: ProcessResult,
  confined: Confined | undefined,
  ended: Ended,
  commands: RunSpec['commands'],
): Promise<CommandOutcome> {
  const { argv, timeoutMs, worktree, log: path } = ended
  const neverStarted =
    result.startError !== null ||
    (result.exitCode !== null && confined?.failedToStart(result.exitCode, result.stderr) === true)
  const failure = ended.failure ?? statusOf(result, timeoutMs, neverStarted)
  const wasDenied = failure !== null && confined?.wasDenied(result.stderr) === true
  if (failure !== null) await requireRoomAfter(result.stdout + result.stderr, worktree)

  await mkdir(dirname(path), { recursive: true })
  const log = [
    `$ ${showCommand(argv)}`,
    failure === null ? 'exited with status 0' : english(failure),
    heading('stdout', result.stdout, commands.maxStdoutBytes),
    result.stdout,
    heading('stderr', result.stderr, commands.maxStderrBytes),
    result.stderr,
  ]
  await writeFile(path, log.join('\n'))
  const { stdout, stderr, ms, suspendedMs } = result
  return { failure, neverStarted, wasDenied, stdout, stderr, ms, suspendedMs }
}

/** Completes the sentence "The command …" for one that failed, with what it had to say. */
export function explainFailure({ failure, wasDenied, stdout, stderr }: CommandOutcome): Message {
  const [printed, said] = [endOfStream(stdout), endOfStream(stderr)]
  return joined(
    [
      failure && msg`${failure}.`,
      printed && msg`The end of its stdout:\n${printed}`,
      said && msg`The end of its stderr:\n${said}`,
      wasDenied && denialHint,
    ],
    '\n',
  )
}

function heading(stream: string, text: string, keptBytes: number): string {
  return Buffer.byteLength(text) < keptBytes ? `--- ${stream}` : `--- ${stream} (its last ${keptBytes} bytes)`
}

function statusOf(
  { startError, timedOut, signal, exitCode }: ProcessResult,
  timeoutMs: number,
  neverStarted: boolean,
): Message | null {
  if (startError !== null)
    return msg`could not be started, as it was not found or cannot be run (${startError})`
  if (timedOut) return msg`timed out after ${duration(timeoutMs)}`
  if (signal !== null) return msg`was killed by ${signal}`
  if (neverStarted)
    return msg`could not be started, as it was not found or cannot be run (exit status ${String(exitCode)})`
  return exitCode === 0 ? null : msg`exited with status ${String(exitCode)}`
}
