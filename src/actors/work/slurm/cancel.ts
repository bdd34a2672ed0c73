import { setTimeout as sleep } from 'node:timers/promises'
import { msg } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { hasEnded, type Slurm } from './client.ts'
import type { JobFolder } from './job-folder.ts'

const cancelTimeoutMs = 180_000

/** Returns once Slurm lists none of them as waiting or running. */
export async function cancelJobs(slurm: Slurm, jobs: JobFolder[]): Promise<void> {
  const began = Date.now()
  // One that is still on its way to the controller then does nothing.
  for (const job of jobs) await job.claim()
  for (let left = jobs.map(({ name }) => name), waitMs = 200; left.length > 0; waitMs *= 1.5) {
    for (const name of left) await slurm.cancel(name)
    await sleep(waitMs)
    const { jobs: listed, problem } = await slurm.queue(Date.now())
    if (problem === undefined)
      left = left.filter((name) => listed.some((one) => one.name === name && !hasEnded(one)))
    if (left.length > 0 && Date.now() - began > cancelTimeoutMs)
      throw new TroupeError(
        msg`Slurm has not ended the jobs ${left.join(', ')}. ${problem ?? ''}`,
        msg`End them with scancel, then resume the run. Cancelling releases the run regardless.`,
      )
  }
}
