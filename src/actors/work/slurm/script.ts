// What a node runs, and how its result is read. The node needs a POSIX shell and coreutils, and nothing of Troupe's.
import { constants } from 'node:os'
import { join } from 'node:path'
import type { ProcessResult } from '../../process/run-command.ts'

export interface JobScript {
  /** The job's own folder. */
  folder: string
  cwd: string
  argv: string[]
  env: Record<string, string>
  timeoutMs: number
  graceMs: number
  /** A command that succeeds if the node can give the sandbox. */
  sandboxTrial?: string[]
  /** Set if the sandbox gives the command a temporary folder of its own. */
  tempFolder?: string
  resultFile?: string
}

/** The file `result` is written last, and names the size of each other file, since any of them may show late. */
export interface JobResult {
  /** Null if the node could not give the sandbox. */
  status: number | null
  ms: number
  node: string
  sizes: Record<'stdout' | 'stderr' | 'resultFile', number>
}

const quoted = (...words: string[]): string =>
  words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ')
const seconds = (ms: number): string => (ms / 1000).toFixed(3)

/** What sbatch gets. It would refuse a script in which some argument has a carriage return. */
export function stubFor(folder: string): string {
  return `#!/bin/sh\nexec /bin/sh ${quoted(join(folder, 'run.sh'))}\n`
}

/** Whoever makes the folder `claim` first decides: a job that finds it made does nothing. */
export function scriptFor({
  folder,
  cwd,
  argv,
  env,
  timeoutMs,
  graceMs,
  sandboxTrial,
  tempFolder,
  resultFile,
}: JobScript): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`)
  const temp = tempFolder === undefined ? '"$temp"' : quoted(tempFolder)
  return `job=${quoted(folder)}
command -p mkdir "$job/claim" || exit 0
temp=$(command -p mktemp -d /tmp/troupe-job-XXXXXX)
size() { if [ -f "$1" ]; then command -p wc -c < "$1"; else echo 0; fi; }
status=none began=0 ended=0
if ${quoted(...(sandboxTrial ?? ['true']))} > "$job/stdout" 2> "$job/stderr"; then
  began=$(command -p date +%s%3N)
  (cd ${quoted(cwd)} && command -p timeout -k ${seconds(graceMs + 1)} ${seconds(timeoutMs)} \\
    env -- TMPDIR=${temp} TMP=${temp} TEMP=${temp} ${quoted(...variables)} \\
    /bin/sh -c 'exec "$@"' troupe ${quoted(...argv)}) < /dev/null > "$job/stdout" 2> "$job/stderr"
  status=$?
  ended=$(command -p date +%s%3N)
fi
echo $status $((ended - began)) "$SLURM_JOB_NODELIST" $(size "$job/stdout") $(size "$job/stderr") \\
  $(size ${quoted(resultFile ?? '')}) > "$job/result.new"
command -p mv "$job/result.new" "$job/result"
command -p rm -rf "$temp"
`
}

/** Undefined for a line that is not whole yet. */
export function readResult(line: string): JobResult | undefined {
  const [, status, ms, node = '', stdout, stderr, resultFile] =
    /^(\w+) (-?\d+) (\S+) (\d+) (\d+) (\d+)\n$/.exec(line) ?? []
  if (status === undefined) return undefined
  const sizes = { stdout: Number(stdout), stderr: Number(stderr), resultFile: Number(resultFile) }
  return { status: status === 'none' ? null : Number(status), ms: Number(ms), node, sizes }
}

/** A node's shell gives only a status, in which a timeout, a signal and a missing program are all coded. */
export function processResultOf(
  status: number,
  ms: number,
  timeoutMs: number,
  stdout: string,
  stderr: string,
): ProcessResult {
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0] ?? null
  const startError =
    status === 126 || status === 127 ? (/^troupe: .*: ([^:\n]+)$/m.exec(stderr)?.[1] ?? null) : null
  return {
    exitCode: status,
    signal,
    timedOut: status !== 0 && ms >= timeoutMs,
    startError,
    stdout,
    stderr,
    ms,
    suspendedMs: 0,
  }
}
