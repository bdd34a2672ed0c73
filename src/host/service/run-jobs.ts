import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { JobOutcome } from '@deepseek-ai/dsh-jobs'
import { messageOf } from '../../actors/base/errors.ts'
import { oneLine } from '../../actors/base/text.ts'
import { forever, settlesWithin } from '../../actors/base/wait.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { RunHandle } from '../../actors/runtime/supervisor.ts'
import { english } from '../../machines/base/message.ts'
import { cancelledBy, hostStopped } from '../../machines/lifecycle/commands.ts'
import type { Ending } from '../../machines/lifecycle/ending.ts'
import { startJob, type Job } from '../compat/jobs.ts'
import { isHeadless } from '../compat/profile.ts'
import { serviceFor } from '../compat/services.ts'
import { briefReport } from '../render/report.ts'

/** What dsh gives as the reason when it is going away, as opposed to someone's `job_kill`. */
const teardownReasons = ['owner disposed', 'jobs service disposed']

/** Shows runs as dsh's background jobs, and keeps a headless dsh up until they have settled. */
export class RunJobs {
  readonly #ctx: Context
  readonly #unsettled = new Map<RunHandle, { id: string | undefined; done: Job['done'] }>()

  constructor(ctx: Context) {
    this.#ctx = ctx
    // Lets a run that resumes at boot have a job with no owner.
    ctx.inject(['jobs'], (scope) => void serviceFor(scope, 'background jobs')?.attachController('troupe'))
    ctx.on('agent/turn-stopping', ({ agent, signal }) => this.#holdHeadless(agent, signal))
  }

  attach(troupe: Troupe, run: RunHandle, owner: Agent | undefined): string | undefined {
    if (!this.#unsettled.has(run)) {
      const job = jobFor(troupe, run, owner)
      this.#unsettled.set(run, { id: this.#start(job), done: job.done })
      void job.done.then(() => this.#unsettled.delete(run))
    }
    return this.#unsettled.get(run)?.id
  }

  #start(job: Job): string | undefined {
    const jobs = serviceFor(this.#ctx, 'background jobs')
    try {
      return jobs && startJob(jobs, job)
    } catch {
      // The owner has no job tools, or too many jobs. The run itself does not depend on one.
      return undefined
    }
  }

  async #holdHeadless(agent: Agent, signal: AbortSignal): Promise<void> {
    if (this.#unsettled.size === 0 || agent.session.header.origin === 'subagent' || !isHeadless(this.#ctx))
      return
    await settlesWithin(Promise.all([...this.#unsettled.values()].map(({ done }) => done)), forever, signal)
    // The job's completion notice must reach the agent before its turn may close.
    await nextTurn()
  }
}

function jobFor({ catalog, supervisor }: Troupe, { id, settled }: RunHandle, owner: Agent | undefined): Job {
  let cursor = 0
  let closing: string | undefined
  const newLines = (): string => {
    const events = catalog.events(id, cursor)
    cursor = events.at(-1)?.seq ?? cursor
    return events.map(({ text }) => `${text}\n`).join('')
  }
  /** A job outlives a reload of Troupe, and with it the database connection. */
  const unreadable = (error: unknown): string => `The run's records cannot be read: ${messageOf(error)}\n`
  function progress(): string {
    try {
      return latest(newLines())
    } catch (error) {
      return unreadable(error)
    }
  }
  async function closingText(): Promise<string> {
    const report = await briefReport(await catalog.report(id))
    return `${latest(newLines())}\n${report}\n`
  }
  const { kind, objective } = catalog.summary(id)

  return {
    label: `${kind} ${id}: ${oneLine(objective, 80)}`,
    owner,
    done: settled.then(async (ending) => {
      closing = await closingText().catch(unreadable)
      return outcomeOf(ending)
    }),
    cancel: (reason = '') =>
      void supervisor.tell(id, teardownReasons.includes(reason) ? hostStopped : cancelledBy('model')),
    read() {
      if (closing === undefined) return progress()
      const text = closing
      closing = ''
      return text
    },
  }
}

const mostLines = 30

function latest(text: string): string {
  const lines = text.split('\n')
  const skipped = lines.length - mostLines
  return skipped > 0 ? [`(${skipped} earlier lines are left out)`, ...lines.slice(skipped)].join('\n') : text
}

function outcomeOf({ status, reason }: Ending): JobOutcome {
  const statuses = {
    completed: 'completed',
    cancelled: 'killed',
    paused: 'killed',
    failed: 'failed',
    failedClosed: 'failed',
  } as const
  return { status: statuses[status], detail: `run ${status}: ${oneLine(english(reason), 200)}` }
}
