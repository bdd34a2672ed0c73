// A command in the background gives its output over several steps, and its outcome only at the end.
import * as z from 'zod'
import type { CallStep } from './step.ts'
import { testRunOf, type TestRun } from './test-runs.ts'

export const jobSchema = z.object({
  id: z.string(),
  command: z.string(),
  /** The end of the output so far, if the command runs tests. */
  output: z.string(),
  isOver: z.boolean(),
})
export type Job = z.infer<typeof jobSchema>
export type Jobs = ReadonlyMap<string, Job>

const keptChars = 6000

/** The jobs that the step starts, reads or outdates, as they stand afterwards. */
export function jobsAfter(step: CallStep, jobs: Jobs): Job[] {
  const seen = seenSoFar(step, jobs)
  if (seen === undefined || (step.job === undefined && jobs.size === 0)) return []
  const key = keyOf(seen.command)
  // Once the same tests have been started again, an earlier run's result is about older code.
  const isOutdated = (job: Job): boolean =>
    step.call.tool === 'bash' && key !== undefined && !job.isOver && keyOf(job.command) === key
  const outdated = [...jobs.values()].filter(isOutdated).map((job) => ({ ...job, output: '', isOver: true }))
  const output = key === undefined ? '' : seen.output.slice(-keptChars)
  return step.job ? [...outdated, { ...step.job, command: seen.command, output }] : outdated
}

const keyOf = (command: string): string | undefined => testRunOf(command, '', 0)?.key

/** What the step shows of a test run, whether it ran the command itself or read a job's output. */
export function testShownBy(step: CallStep, jobs: Jobs): TestRun | undefined {
  const { call, job, exitCode, isCutShort } = step
  const seen = seenSoFar(step, jobs)
  if (seen === undefined) return undefined
  if (job === undefined || job.isOver) {
    const run = testRunOf(seen.command, seen.output, exitCode)
    return isCutShort && run?.outcome === 'passed' ? { ...run, outcome: 'unknown' } : run
  }
  if (call.tool === 'bash') return testRunOf(seen.command, '', undefined)
  // While the job runs, a failure is news, but the tests that have passed so far prove nothing.
  const run = testRunOf(seen.command, step.output, undefined)
  return run?.outcome === 'failed' ? run : undefined
}

function seenSoFar({ call, job, output }: CallStep, jobs: Jobs): Pick<Job, 'command' | 'output'> | undefined {
  if (call.tool === 'bash') return { command: call.command, output }
  const earlier = job && jobs.get(job.id)
  if (earlier === undefined || earlier.isOver) return undefined
  return { command: earlier.command, output: `${earlier.output}\n${output}` }
}
