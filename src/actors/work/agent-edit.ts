import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { msg, noMessage, type Message } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import { costOf } from '../../machines/base/prices.ts'
import type { AgentEnd } from '../../machines/lifecycle/agent-end.ts'
import { hostStopped } from '../../machines/lifecycle/commands.ts'
import { reachedCeiling, timeCeiling, type Spend } from '../../machines/lifecycle/spend.ts'
import { reasonOf, TroupeError } from '../base/errors.ts'
import { outageIn } from '../base/outage.ts'
import type { AgentTask, AgentTool, AgentTurn } from '../base/ports.ts'
import { Stopwatch } from '../base/stopwatch.ts'
import { clip, plain } from '../base/text.ts'
import type { PricedRoute } from '../config/limits.ts'
import { markerVariable } from '../process/environment.ts'
import { tempVariables, withTempFolder } from '../process/temp-folder.ts'
import { withLiveStatus, type LiveStatus } from '../runtime/live-status.ts'
import type { RunScope } from '../runtime/run-scope.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import { removeRunawayFiles, requireRoom } from '../workspace/disk.ts'
import type { Worktree, Worktrees } from '../workspace/worktrees.ts'
import { CeilingWarnings } from './ceiling-warnings.ts'
import { agentVariables } from './environment.ts'
import { failureText, ProviderFailures } from './provider-failures.ts'

export interface EditTask
  extends PricedRoute, Pick<AgentTask, 'reminder' | 'onProse' | 'tools' | 'isOneOfMany'> {
  actor: string
  slot: string
  commit: string
  brief: string
  /**
   * What becomes of the actor's earlier session. `continue` carries on in it, with its files as they are.
   * `restart` leaves it. `followUp` gives it this message, with its worktree put at the commit.
   */
  session: 'continue' | 'restart' | { followUp: string }
  /** What the actor had spent when it was given new ceilings. */
  spentBefore?: Spend
  /** Called in the transaction that counts each request. */
  onRequest?: () => void
}

/** dsh could not run the agent. */
export class AgentError extends TroupeError {}

type SessionStart = Pick<AgentTask, 'sessionId' | 'resume' | 'cwd' | 'prompt'>

const messageChars = 4000
const shownActions = 5

const resumePrompt =
  'You were interrupted by a restart. Your files are as you left them, but your commands were ended. ' +
  'Read a file again before you edit it, and carry on. The task, once more:'

/** A child agent edits a worktree at a commit, within its own ceilings and the run's. */
export async function agentEdits(
  run: RunScope,
  spec: RunSpec,
  worktrees: Worktrees,
  task: EditTask,
  signal: AbortSignal,
): Promise<AgentEnd> {
  const { actor, slot, commit, brief, price, session } = task
  const { agentSessions } = run.store
  const checkOut = (path?: string): Promise<Worktree> =>
    worktrees.checkOut(slot, commit, { actor, signal, path })
  const followUp = typeof session === 'object' ? session.followUp : undefined
  const earlier = session === 'restart' ? undefined : agentSessions.latest(run.runId, actor)
  if (earlier !== undefined) {
    // What an agent continues with is its own, so that worktree need not be fit for another's use.
    const worktree = followUp === undefined ? await worktrees.find(slot, signal) : await checkOut(earlier.cwd)
    signal.throwIfAborted()
    const sessionStart = {
      sessionId: earlier.id,
      resume: true,
      cwd: earlier.cwd,
      prompt: followUp ?? `${resumePrompt}\n\n${brief}`,
    }
    const end =
      worktree?.path === earlier.cwd ? await runSession(run, spec, task, sessionStart, signal) : undefined
    if (end !== undefined) return end
    run.log(msg`The session or the worktree of ${actor} is gone, so it starts a new session.`)
  }

  const { path: cwd } = await checkOut()
  signal.throwIfAborted()
  const sessionId = run.reaper.marker(actor) + randomBytes(4).toString('hex')
  agentSessions.add(sessionId, run.runId, actor, cwd, price !== null)
  const prompt = followUp === undefined ? brief : `${brief}\n\n${followUp}`
  const end = await runSession(run, spec, task, { sessionId, resume: false, cwd, prompt }, signal)
  if (end === undefined) throw new Error(`dsh lost the new session ${sessionId}.`)
  return end
}

/** One stretch of a session. Returns nothing if the session is lost. */
async function runSession(
  run: RunScope,
  { rights, ceilings, workspace }: RunSpec,
  { actor, session, spentBefore, onRequest, route, price, reminder, onProse, tools, isOneOfMany }: EditTask,
  sessionStart: SessionStart,
  signal: AbortSignal,
): Promise<AgentEnd | undefined> {
  const { agentSessions } = run.store
  const { sessionId } = sessionStart
  // Work that goes on has one set of ceilings, however many sessions it takes.
  const spent = (): Spend =>
    session === 'restart'
      ? agentSessions.spentBySession(sessionId)
      : since(spentBefore, agentSessions.spentByActor(run.runId, actor))
  const time = new Stopwatch(agentSessions.spentBySession(sessionId).ms)
  const otherSessionsMs = spent().ms - time.ms
  const chargeTime = (): void => agentSessions.setActiveTime(sessionId, time.ms)
  const failures = new ProviderFailures(run, actor, route, time)

  let stoppedBy = msg`its ${timeCeiling(ceilings.agent).words}`
  function mayRequest(): boolean {
    failures.endWait()
    chargeTime()
    const own = reachedCeiling(spent(), ceilings.agent)
    const shared = reachedCeiling({ ...agentSessions.spentByRun(run.runId), ms: 0 }, ceilings.run)
    if (own !== undefined || shared !== undefined) {
      stoppedBy = own === undefined ? msg`the run's ${present(shared).words}` : msg`its ${own.words}`
      return false
    }
    agentSessions.addRequest(sessionId)
    onRequest?.()
    return true
  }

  const warnings = new CeilingWarnings(ceilings)
  function news(): string | undefined {
    const used = { agent: spent(), run: { ...agentSessions.spentByRun(run.runId), ms: run.time.ms } }
    return [reminder?.(), warnings.next(used)].filter(Boolean).join('\n') || undefined
  }

  /** A tool of Troupe's may wait for its turn to measure, which is not the agent's time. */
  let toolFault: unknown
  const uncharged = (tool: AgentTool): AgentTool => ({
    ...tool,
    async execute(args, callSignal) {
      time.setRunning(false)
      try {
        return await tool.execute(args, AbortSignal.any([signal, callSignal]))
      } catch (error) {
        throw (toolFault = error)
      } finally {
        time.setRunning(true)
      }
    },
  })

  const over = new AbortController()
  const end = (): void => over.abort()
  time.until(time.ms + ceilings.agent.ms - spent().ms, over.signal).then(end, end)
  const turnSignal = AbortSignal.any([signal, over.signal])
  const isConfined = rights.sandboxMode !== 'danger-full-access'
  const began = Date.now()
  let actions: { at: number; text: string }[] = []
  const working = withTempFolder(run.reaper.marker(), isConfined, (temp) => {
    signal.throwIfAborted()
    return run.ports.agents
      .run({
        ...sessionStart,
        env: {
          ...agentVariables(workspace, sessionStart.cwd),
          ...tempVariables(temp),
          [markerVariable]: sessionId,
        },
        route,
        rights,
        mayRequest: () => run.store.db.transaction(mayRequest),
        mayRetry: (failure) => failures.mayRetry(failure, turnSignal),
        reminder: news,
        tools: tools?.map(uncharged),
        isOneOfMany,
        onProse,
        onAction: (text) => void (actions = [...actions, { at: Date.now(), text }].slice(-shownActions)),
        onUsage(usage) {
          failures.endWait()
          agentSessions.addUsage(sessionId, usage, price && costOf(usage, price))
        },
        signal: turnSignal,
      })
      .catch((error: unknown) => {
        if (error === toolFault) throw error
        throw (
          outageIn(error) ??
          new AgentError(
            reasonOf(error),
            error instanceof TroupeError
              ? error.remedy
              : msg`Fix the cause and resume the run, or cancel it.`,
          )
        )
      })
  }).finally(async () => {
    end()
    failures.endWait()
    if (await removeRunawayFiles(sessionStart.cwd, began))
      run.log(msg`${actor} filled the disk with a file, which was deleted.`)
  })
  const status = (): Partial<LiveStatus> => ({
    agent: { ms: Math.round(otherSessionsMs + time.ms), actions },
  })
  const turn = await withLiveStatus(join(run.folder.logs, run.runId), actor, status, working)
  chargeTime()
  // dsh ends its agents at the same moment as it tells Troupe to stop. That is no fault of the agent's.
  if (turn.end === 'hostStopping') run.send(hostStopped)
  if (turn.failure !== undefined && !signal.aborted) failures.pauseFor(turn.failure)
  if (turn.end !== 'finished') signal.throwIfAborted()
  // On a full disk the agent could not work, whatever it says. The step is repeated once there is room.
  await requireRoom(sessionStart.cwd)
  const ending = endOf(turn, stoppedBy)
  return ending && { message: clip(plain(turn.message).trim(), messageChars), ...ending }
}

function since(before: Spend | undefined, { requests, tokens, ms, usd }: Spend): Spend {
  return {
    requests: requests - (before?.requests ?? 0),
    tokens: tokens - (before?.tokens ?? 0),
    ms: ms - (before?.ms ?? 0),
    usd,
  }
}

function endOf({ end, failure }: AgentTurn, stoppedBy: Message): Omit<AgentEnd, 'message'> | undefined {
  switch (end) {
    case 'finished':
      return { end, problem: noMessage }
    case 'providerFailed':
      return {
        end,
        problem: msg`The model's provider failed: ${failure ? failureText(failure) : msg`no message`}`,
      }
    case 'truncated':
      return { end: 'cutShort', problem: msg`The model's reply was cut off at its token limit.` }
    case 'stopped':
      return { end: 'cutShort', problem: msg`The agent was stopped at ${stoppedBy}.` }
    case 'hostStopping':
    case 'sessionLost':
      return undefined
  }
}
