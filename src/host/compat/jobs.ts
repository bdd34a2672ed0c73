import type { Agent } from '@deepseek-ai/dsh-agent'
import type { JobOutcome, JobRegistry, JobStart } from '@deepseek-ai/dsh-jobs'

export interface Job {
  label: string
  owner: Agent | undefined
  done: Promise<JobOutcome>
  cancel: (reason?: string) => void
  /** The lines since the last call. */
  read: () => string
}

const pushEveryMs = 500

/**
 * Older hosts poll for a job's output, and take the owning agent. Newer ones need the output pushed, and take
 * the agent's id.
 */
export function startJob(jobs: JobRegistry, { label, owner, done, cancel, read }: Job): string {
  if (!('readAt' in jobs)) {
    return jobs.start({ kind: 'troupe', label, owner, run: () => ({ done, cancel, readOutput: read }) })
  }
  const run = (job: { append(text: string): void }): Pick<Job, 'done' | 'cancel'> => {
    const push = (): void => {
      const text = read()
      if (text !== '') job.append(text)
    }
    const timer = setInterval(push, pushEveryMs).unref()
    // The host trims the streamed output when the job ends, so the last lines go in `result`, which it
    // delivers whole.
    const withResult = (outcome: JobOutcome): JobOutcome & { result: string } => ({
      ...outcome,
      result: read(),
    })
    return { cancel, done: done.finally(() => clearInterval(timer)).then(withResult) }
  }
  return jobs.start({ kind: 'troupe', label, owner: owner?.id, run } as unknown as JobStart)
}

declare module '@deepseek-ai/dsh-jobs' {
  interface JobKindMap {
    troupe: 'troupe'
  }
}
