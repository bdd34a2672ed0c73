// What the end of a job means for its command.
import { msg, type Message } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { SetupError } from '../setup-error.ts'
import type { JobFolder } from './job-folder.ts'
import type { JobEnd } from './watch.ts'

/** A job that Slurm ended at a limit counts as a command that failed. */
export function resultOf(
  end: Extract<JobEnd, { end: 'result' | 'limit' }>,
  { timeoutMs, since }: JobFolder['record'],
): { status: number | null; ms: number; node: string; failure?: Message } {
  if (end.end === 'result') return end.result
  const failure =
    end.state === 'TIMEOUT'
      ? msg`ran into its Slurm job's time limit`
      : msg`ran out of its Slurm job's memory`
  return { status: 1, ms: Math.min(timeoutMs, Date.now() - since), node: end.node, failure }
}

/** For a job that gave no outcome. Throws if submitting it again would not help. `said` is from its output. */
export function requireRepeatable(name: string, end: JobEnd, directory: string, said: string): void {
  if (end.end === 'cancelled')
    throw new TroupeError(
      msg`The job ${name} was cancelled outside Troupe.`,
      msg`Resume the run to submit it again.`,
    )
  if (end.end === 'noResult')
    throw new SetupError(
      msg`The job ${name} ended, and left no result in ${directory}. Every node must be able to write there. ${said}`,
      msg`Fix the cause and resume the run, or start a new one with another runner.directory.`,
    )
  if (end.end === 'result' && end.result.status === null)
    throw new SetupError(
      msg`The node ${end.result.node} cannot give dsh's sandbox. To run without it, set \`sandbox: false\` in your config. ${said}`,
      msg`Fix the cause and resume the run.`,
    )
}
