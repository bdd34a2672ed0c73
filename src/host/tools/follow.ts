import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import type { Caller } from '../../actors/base/ports.ts'
import { clip } from '../../actors/base/text.ts'
import { settlesWithin } from '../../actors/base/wait.ts'
import type { RunSummary } from '../../actors/runs/catalog.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { RunHandle } from '../../actors/runtime/supervisor.ts'
import { mayUse } from '../../actors/workflows/access.ts'
import { inEnglish, msg } from '../../machines/base/message.ts'
import { cancelledBy, hostStopped } from '../../machines/lifecycle/commands.ts'
import { briefReport } from '../render/report.ts'
import { statusLines } from '../render/runs.ts'
import type { TroupeService } from '../service/service.ts'
import type { Call } from './define.ts'

const pollMs = 100

export const modeSchema = z
  .enum(['background', 'foreground'])
  .describe('background, the default, returns a job at once. foreground waits for the result.')

/** Hands a run to the model that asked for it: as a job, or by waiting for it. */
export async function follow(
  service: TroupeService,
  troupe: Troupe,
  run: RunHandle,
  mode: z.infer<typeof modeSchema> | undefined,
  { agent, signal }: Call,
  baseWaitMs = 0,
): Promise<string> {
  const job = mode === 'foreground' ? undefined : service.attachJob(troupe, run, agent)
  if (job !== undefined) {
    if (await stopsBeforeAgents(troupe, run, baseWaitMs, signal))
      return statusLines(troupe.catalog.summary(run.id))
    const { notes } = await troupe.catalog.storedReport(run.id)
    return [
      `Run ${run.id} is under way as the background job ${job}.`,
      ...notes.map((note) => `Note: ${note}`),
      'job_output shows its progress and job_kill cancels it. You will be told when it ends.',
    ].join('\n')
  }

  // Only a person's Stop cancels. Any other end of the turn leaves the run able to resume.
  const isPersonsStop = (): boolean => z.object({ kind: z.literal('user') }).safeParse(signal.reason).success
  const stop = (): void =>
    void troupe.supervisor.tell(run.id, isPersonsStop() ? cancelledBy('person') : hostStopped)
  if (signal.aborted) stop()
  signal.addEventListener('abort', stop)
  const ending = await run.settled
  signal.removeEventListener('abort', stop)
  // The database may have been the very thing that stopped the run.
  const { status, reason, remedy = null } = inEnglish(ending)
  const report = {
    ...(await troupe.catalog.report(run.id)),
    status,
    reason,
    remedy,
    interrupted: false,
    activity: null,
  }
  return clip(await briefReport(report), (await troupe.limitsOf(report.kind)).maxResultChars)
}

async function stopsBeforeAgents(
  { store }: Troupe,
  run: RunHandle,
  waitMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const hasAgents = (): boolean => store.agentSessions.spentByRun(run.id).requests > 0
  for (let waited = 0; waited < waitMs && !hasAgents() && !signal.aborted; waited += pollMs)
    if (await settlesWithin(run.settled, pollMs)) return true
  return false
}

/** A run that this session may see and steer. */
export function reachableRun(troupe: Troupe, caller: Caller, id: string): RunSummary {
  const run = troupe.catalog.summary(id)
  if (mayUse(caller, run.repository)) return run
  throw new TroupeError(
    msg`Run ${id} belongs to a repository that this session may not use.`,
    msg`Ask from a session in that repository.`,
  )
}
