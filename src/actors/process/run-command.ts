import { once } from 'node:events'
import { execa } from 'execa'
import { settlesWithin } from '../base/wait.ts'
import { waitWhileAwake } from './awake-time.ts'
import { markerVariable } from './environment.ts'
import type { Reaper } from './reaper.ts'
import { Tail } from './tail.ts'

export interface ProcessRequest {
  actor: string
  argv: string[]
  cwd: string
  /** Its whole environment. */
  env: Record<string, string>
  timeoutMs: number
  maxStdoutBytes: number
  maxStderrBytes: number
  /** Called with each chunk of either stream, as it comes. */
  onOutput?: (chunk: Buffer) => void
}

/** The fields are independent: a command can time out and still exit with 0. */
export interface ProcessResult {
  exitCode: number | null
  signal: string | null
  timedOut: boolean
  startError: string | null
  stdout: string
  stderr: string
  ms: number
  /** The part of the wait for it in which dsh itself was not running. That is not held against its time limit. */
  suspendedMs: number
}

/** A process that escaped the sweep can hold the pipes open for ever. */
const drainMs = 1000

/** Runs a command with no shell. When this returns or throws, its whole process tree is gone. */
export async function runCommand(
  request: ProcessRequest,
  reaper: Reaper,
  signal: AbortSignal,
): Promise<ProcessResult> {
  signal.throwIfAborted()
  const [file = '', ...args] = request.argv
  const began = performance.now()
  const subprocess = execa(file, args, {
    cwd: request.cwd,
    env: {
      ...request.env,
      PWD: request.cwd,
      [markerVariable]: reaper.marker(request.actor),
    },
    extendEnv: false,
    stdin: 'ignore',
    buffer: false,
    reject: false,
    killDescendants: true,
  })
  if (subprocess.pid === undefined) {
    const startError = (await subprocess).originalMessage ?? 'unknown error'
    const nothing = { stdout: '', stderr: '', ms: 0, suspendedMs: 0 }
    return { exitCode: null, signal: null, timedOut: false, startError, ...nothing }
  }

  const child = subprocess.nodeChildProcess
  const stdout = new Tail(request.maxStdoutBytes)
  const stderr = new Tail(request.maxStderrBytes)
  subprocess.stdout.on('data', (chunk: Buffer) => stdout.push(chunk))
  subprocess.stderr.on('data', (chunk: Buffer) => stderr.push(chunk))
  for (const stream of [subprocess.stdout, subprocess.stderr])
    stream.on('data', (chunk: Buffer) => request.onOutput?.(chunk))
  let endedAt: number | undefined
  const exit = Promise.allSettled([once(child, 'exit')]).then(() => (endedAt = performance.now()))

  let wait = { hasSettled: false, suspendedMs: 0 }
  let ms: number
  try {
    await reaper.track(request.actor, subprocess.pid)
    wait = await waitWhileAwake(exit, request.timeoutMs, signal)
    ms = (endedAt ?? performance.now()) - began
  } finally {
    if (!wait.hasSettled && !reaper.hasProcessTable) subprocess.kill('SIGKILL')
    await reaper.sweep(request.actor)
    await settlesWithin(subprocess, drainMs)
    subprocess.stdout.destroy()
    subprocess.stderr.destroy()
  }
  signal.throwIfAborted()
  return {
    exitCode: child.exitCode,
    signal: child.signalCode,
    timedOut: !wait.hasSettled,
    startError: null,
    stdout: stdout.text(),
    stderr: stderr.text(),
    ms,
    suspendedMs: wait.suspendedMs,
  }
}
