// Follows one job to its end.
import { setTimeout as sleep } from 'node:timers/promises'
import { duration } from '../../../machines/base/amounts.ts'
import { msg } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { forever, settlesWithin } from '../../base/wait.ts'
import type { LiveStatus } from '../../runtime/live-status.ts'
import { hasEnded, type Slurm } from './client.ts'
import type { JobFolder } from './job-folder.ts'
import type { JobResult } from './script.ts'

export type JobEnd =
  | { end: 'result'; result: JobResult }
  /** Slurm ended it at a limit of time or memory. */
  | { end: 'limit'; state: 'TIMEOUT' | 'OUT_OF_MEMORY'; node: string }
  /** No fault of the command's. `state` is Slurm's, or says that Slurm does not know the job. */
  | { end: 'lost'; state: string }
  | { end: 'neverSubmitted' | 'nodeDown' | 'cancelled' | 'noResult' | 'closed' }

export interface Watch {
  slurm: Slurm
  job: JobFolder
  pollMs: number
  lateFileMs: number
  /** How long Slurm may give no answer. */
  maxWaitMs: number
  /** Set if this host has just submitted it. */
  id?: string
  onStatus: (job: NonNullable<LiveStatus['job']>) => Promise<void>
}

/** The disk is looked at this often. That asks nothing of the controller. */
const lookMs = 250
const lostStates = /^(NODE_FAIL|BOOT_FAIL|PREEMPTED|REVOKED|DEADLINE)$/
/** A shell reports a signal as a status from here on. */
const signalled = 128

export async function watchJob(watch: Watch, signal: AbortSignal): Promise<JobEnd> {
  const { slurm, job, pollMs, lateFileMs, maxWaitMs, id = null } = watch
  const began = Date.now()
  let [answeredAt, nodeCheckedAt] = [began, began]
  let wasSuspended = false
  let endedAt: number | undefined
  for (; ; await sleep(lookMs, undefined, { signal })) {
    // Another command that waited for it has dealt with its end.
    if (!job.isOpen) return { end: 'closed' }
    const result = await job.result()
    // The clock went on meanwhile, which spoils a timing and can run out a time limit.
    if (wasSuspended && result !== undefined && (result.status !== 0 || job.record.isTimed))
      return { end: 'lost', state: 'SUSPENDED' }
    // A signal may have been Slurm's, as at a pre-emption, so then its state decides.
    if (result !== undefined && ((result.status ?? 0) < signalled || result.ms >= job.record.timeoutMs))
      return { end: 'result', result }

    const { jobs, problem, askedAt } = await untilAborted(slurm.queue(Date.now() - pollMs), signal)
    const queued = jobs.find(({ name }) => name === job.name)
    if (problem !== undefined) {
      await watch.onStatus({ id, node: null, state: 'UNKNOWN', reason: problem })
      if (Date.now() - answeredAt > maxWaitMs)
        throw new TroupeError(
          msg`Slurm has not answered for ${duration(maxWaitMs)}: ${problem}`,
          msg`Resume the run once it does. Its jobs go on meanwhile.`,
        )
      continue
    }
    answeredAt = Date.now()
    if (queued === undefined && askedAt <= began) {
      await watch.onStatus({ id, node: null, state: 'SUBMITTED', reason: null })
      continue
    }

    if (queued !== undefined) {
      const { state, node, reason } = queued
      await watch.onStatus({
        id: queued.id,
        node: node || null,
        state,
        reason: reason === 'None' ? null : reason,
      })
      if (!hasEnded(queued)) {
        wasSuspended ||= state === 'SUSPENDED' || state === 'STOPPED'
        const { site } = job.record
        const mayBeStuck =
          site !== undefined && state === 'PENDING' && askedAt > nodeCheckedAt && /NotAvail|DOWN/.test(reason)
        nodeCheckedAt = askedAt
        if (!mayBeStuck || !(await slurm.isDown(site)) || !(await job.claim())) continue
        await slurm.cancel(job.name)
        return { end: 'nodeDown' }
      }
      if (state === 'TIMEOUT' || state === 'OUT_OF_MEMORY') return { end: 'limit', state, node }
      if (state === 'CANCELLED') return { end: 'cancelled' }
      if (lostStates.test(state)) return { end: 'lost', state }
    } else if (endedAt === undefined && (await job.claim())) return { end: 'neverSubmitted' }

    if (result !== undefined) return { end: 'result', result }
    endedAt ??= Date.now()
    if (Date.now() - endedAt > lateFileMs)
      return queued === undefined ? { end: 'lost', state: 'UNKNOWN' } : { end: 'noResult' }
  }
}

/** The listing is shared, so one run's stop must not end it. */
async function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  await settlesWithin(work, forever, signal)
  signal.throwIfAborted()
  return work
}
