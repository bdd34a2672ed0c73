import { randomBytes } from 'node:crypto'
import type { AgentEnd } from '../../machines/agent-end.ts'
import { reachedCeiling, timeCeiling } from '../../machines/spend.ts'
import type { AgentTurn, Route } from '../ports.ts'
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
}

const messageChars = 4000

/** A child agent edits a clean worktree at a commit, within its own ceilings and the run's. */
export async function agentEdits(
  run: RunScope,
  { rights, ceilings }: RunSpec,
  worktrees: Worktrees,
  { actor, slot, commit, route, brief }: EditTask,
  signal: AbortSignal,
): Promise<AgentEnd> {
  const { agentSessions } = run.store
  const worktree = await worktrees.checkOut(slot, commit, { actor, signal })
  const sessionId = run.reaper.marker(actor) + randomBytes(4).toString('hex')
  agentSessions.add(sessionId, run.runId, actor)

  let stoppedBy = `its ${timeCeiling(ceilings.agent)}`
  function mayRequest(): boolean {
    const own = reachedCeiling({ ...agentSessions.spentBySession(sessionId), ms: 0 }, ceilings.agent)
    const shared = reachedCeiling({ ...agentSessions.spentByRun(run.runId), ms: 0 }, ceilings.run)
    if (own !== undefined || shared !== undefined) {
      stoppedBy = own === undefined ? `the run's ${shared}` : `its ${own}`
      return false
    }
    agentSessions.addRequest(sessionId)
    return true
  }

  const turn = await run.ports.agents.run({
    sessionId,
    cwd: worktree.path,
    route,
    rights,
    prompt: brief,
    mayRequest,
    onUsage: (usage) => agentSessions.addUsage(sessionId, usage),
    signal: AbortSignal.any([signal, AbortSignal.timeout(ceilings.agent.ms)]),
  })
  // dsh ends its agents at the same moment as it tells Troupe to stop. That is no fault of the agent's.
  if (turn.end === 'hostStopping') run.send(hostStopped)
  if (turn.end !== 'finished') signal.throwIfAborted()
  return { message: clip(plain(turn.message).trim(), messageChars), ...judgeTurn(turn, stoppedBy) }
}

function judgeTurn({ end, error = '' }: AgentTurn, stoppedBy: string): Omit<AgentEnd, 'message'> {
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
      throw new Error('dsh ended the agent before it had finished.')
  }
}
