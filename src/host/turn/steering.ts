import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Troupe } from '../../actors/runs/troupe.ts'
import { currentSelection, selectionOf, type Selection, type Steering } from '../compat/selection.ts'
import type { RootTurns } from './root-turns.ts'

/** A root session's effort is set by its turn's chart, and a child's route by the judge. */
export function steeringOf(
  { opened, open }: { opened: () => Troupe | undefined; open: () => Promise<Troupe> },
  roots: RootTurns,
): Steering {
  /** What a newer host had selected for each child, before the judge's pick took its place. */
  const unpicked = new WeakMap<Agent, Selection | undefined>()

  async function withdrawPick(child: Agent, sent: Selection, cause: string): Promise<Selection | undefined> {
    const { parentSession } = child.session.header
    if (parentSession === undefined) return undefined
    const { turns } = await open()
    const task = turns.taskOf(parentSession)?.task
    if (task !== undefined) turns.subagents.rejoin(child.id, task)
    const { provider = sent.provider, model = sent.model } = unpicked.get(child) ?? child.options
    const own = { provider, model, effort: unpicked.get(child)?.reasoningEffort }
    return turns.subagents.withdrawRoute(child.id, own, cause) ? selectionOf(own) : undefined
  }

  return {
    async wanted({ id }, { provider, model, reasoningEffort }) {
      const picked = opened()?.turns.subagents.routeOf(id)
      if (picked !== undefined) return selectionOf(picked)
      const effort = await roots.turnOf(id)?.effortFor({ provider, model, effort: reasoningEffort })
      return effort === undefined ? undefined : selectionOf({ provider, model, effort })
    },

    // After a hot reload, the failure may be the first that Troupe hears of the agent.
    async withdraw(agent, sent, { message, isRefused }) {
      if (agent.session.header.origin === 'subagent') return withdrawPick(agent, sent, message)
      const { provider, model, reasoningEffort } = sent
      const turn = await roots.joinedTurn(agent)
      const effort = isRefused
        ? turn?.withdrawRaise({ provider, model, effort: reasoningEffort }, message)
        : undefined
      return effort === undefined ? undefined : selectionOf({ provider, model, effort })
    },

    unraised({ id }, current) {
      const effortState = opened()?.store.sessions.effortState(id)
      const isOurs = effortState?.model === current.model && effortState.sent === current.reasoningEffort
      return isOurs ? selectionOf({ ...current, effort: effortState.resting }) : current
    },

    pickedFor(agent, message) {
      const { id, session } = agent
      const troupe = opened()
      const { origin, parentSession = '' } = session.header
      const task = origin === 'subagent' ? troupe?.turns.taskOf(parentSession)?.task : undefined
      if (task === undefined || troupe?.store.delegations.ofChild(id) !== undefined) return undefined
      const route = troupe?.store.delegations
        .of(task.id)
        .find(({ childId, prompt }) => childId === null && message.includes(prompt))?.route
      if (!route) return undefined
      unpicked.set(agent, currentSelection(agent))
      return selectionOf(route)
    },
  }
}
