import { randomBytes } from 'node:crypto'
import type { AgentEnd } from '../../machines/agent-end.ts'
import { reachedCeiling, timeCeiling, type Spend } from '../../machines/spend.ts'
import type { AgentTask, AgentTurn, Route } from '../ports.ts'
import type { RunSpec } from '../run-spec.ts'
import type { RunScope } from '../supervisor/run-scope.ts'
import { hostStopped } from '../supervisor/supervisor.ts'
import { clip, plain } from '../text.ts'
import type { Worktrees } from '../workspace/worktrees.ts'

export interface EditTask {
  actor: string
  slot: string
  commit: string
  route: Route
  brief: string
  /** After a pause or a crash: carry on in the same session and worktree, or start again in a clean one. */
  ifInterrupted: 'continue' | 'restart'
}

type Sitting = Pick<AgentTask, 'sessionId' | 'resume' | 'cwd' | 'route' | 'prompt'> & {
  /** What counts against the agent's ceilings. */
  spent: () => Spend
}

const messageChars = 4000

const welcomeBack =
  'You were interrupted by a restart. Your files are as you left them, but your commands were ended. ' +
  'Read a file again before you edit it, and carry on. The task, once more:'

/** A child agent edits a worktree at a commit, within its own ceilings and the run's. */
export async function agentEdits(
  run: RunScope,
  spec: RunSpec,
  worktrees: Worktrees,
  { actor, slot, commit, route, brief, ifInterrupted }: EditTask,
  signal: AbortSignal,
): Promise<AgentEnd> {
  const { agentSessions } = run.store
  const earlier = ifInterrupted === 'continue' ? agentSessions.latest(run.runId, actor) : undefined
  // Work that continues has one set of ceilings, however many sessions it takes.
  const spentIn = (sessionId: string) => (): Spend =>
    ifInterrupted === 'continue'
      ? agentSessions.spentByActor(run.runId, actor)
      : agentSessions.spentBySession(sessionId)
  // Whatever is in this worktree is the agent's own, so it need not be fit for another's use.
  if (earlier !== undefined && (await worktrees.find(slot, signal))?.path === earlier.cwd) {
    const prompt = `${welcomeBack}\n\n${brief}`
    const end = await sit(
      run,
      spec,
      { sessionId: earlier.id, resume: true, cwd: earlier.cwd, route, prompt, spent: spentIn(earlier.id) },
      signal,
    )
    if (end !== undefined) return end
  }

  if (earlier !== undefined) run.log(`The session or the worktree of ${actor} is gone, so it starts again.`)
  const { path: cwd } = await worktrees.checkOut(slot, commit, { actor, signal })
  const sessionId = run.reaper.marker(actor) + randomBytes(4).toString('hex')
  agentSessions.add(sessionId, run.runId, actor, cwd)
  const end = await sit(
    run,
    spec,
    { sessionId, resume: false, cwd, route, prompt: brief, spent: spentIn(sessionId) },
    signal,
  )
  if (end === undefined) throw new Error(`dsh lost the new session ${sessionId}.`)
  return end
}

/** One stretch of a session. Returns nothing if the session is lost. */
async function sit(
  run: RunScope,
  { rights, ceilings }: RunSpec,
  { spent, ...sitting }: Sitting,
  signal: AbortSignal,
): Promise<AgentEnd | undefined> {
  const { agentSessions } = run.store
  const { sessionId } = sitting
  const usedBefore = agentSessions.spentBySession(sessionId).ms
  const began = performance.now()
  const chargeTime = (): void =>
    agentSessions.setActiveTime(sessionId, usedBefore + performance.now() - began)

  let stoppedBy = `its ${timeCeiling(ceilings.agent)}`
  function mayRequest(): boolean {
    chargeTime()
    const own = reachedCeiling(spent(), ceilings.agent)
    const shared = reachedCeiling({ ...agentSessions.spentByRun(run.runId), ms: 0 }, ceilings.run)
    if (own !== undefined || shared !== undefined) {
      stoppedBy = own === undefined ? `the run's ${shared}` : `its ${own}`
      return false
    }
    agentSessions.addRequest(sessionId)
    return true
  }

  const timeUp = new AbortController()
  const timer = setTimeout(() => timeUp.abort(), Math.max(0, ceilings.agent.ms - spent().ms))
  const turn = await run.ports.agents
    .run({
      ...sitting,
      rights,
      mayRequest,
      onUsage: (usage) => agentSessions.addUsage(sessionId, usage),
      signal: AbortSignal.any([signal, timeUp.signal]),
    })
    .finally(() => clearTimeout(timer))
  chargeTime()
  // dsh ends its agents at the same moment as it tells Troupe to stop. That is no fault of the agent's.
  if (turn.end === 'hostStopping') run.send(hostStopped)
  if (turn.end !== 'finished') signal.throwIfAborted()
  const verdict = judgeTurn(turn, stoppedBy)
  return verdict && { message: clip(plain(turn.message).trim(), messageChars), ...verdict }
}

function judgeTurn({ end, error = '' }: AgentTurn, stoppedBy: string): Omit<AgentEnd, 'message'> | undefined {
  switch (end) {
    case 'finished':
      return { end, problem: '' }
    case 'providerFailed':
      return { end, problem: `The model's provider failed: ${clip(plain(error), 1000)}` }
    case 'truncated':
      return { end: 'cutShort', problem: "The model's reply was cut off at its token limit." }
    case 'stopped':
      return { end: 'cutShort', problem: `The agent was stopped at ${stoppedBy}.` }
    case 'hostStopping':
    case 'sessionLost':
      return undefined
  }
}
