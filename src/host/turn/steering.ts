import type { Troupe } from '../../actors/runs/troupe.ts'
import { selectionOf, type Steering } from '../compat/selection.ts'
import type { RootTurns } from './root-turns.ts'

/** A root session's effort is set by its turn's chart, and a child's route by the judge. */
export function steeringOf(opened: () => Troupe | undefined, roots: RootTurns): Steering {
  return {
    async wanted({ id }, { provider, model, reasoningEffort }) {
      const picked = opened()?.turns.subagents.routeOf(id)
      if (picked !== undefined) return { provider: picked.provider, model: picked.model }
      const effort = await roots.turnOf(id)?.effortFor({ provider, model, effort: reasoningEffort })
      return effort === undefined ? undefined : selectionOf({ provider, model, effort })
    },

    withdraw({ id, options }, { provider, model, reasoningEffort }, { message, isRefused }) {
      const own = { provider: options.provider ?? provider, model: options.model ?? model }
      if (opened()?.turns.subagents.withdrawRoute(id, own, message)) return own
      if (!isRefused) return undefined
      const effort = roots.turnOf(id)?.withdrawRaise({ provider, model, effort: reasoningEffort }, message)
      return effort === undefined ? undefined : selectionOf({ provider, model, effort })
    },

    unraised({ id }, current) {
      const effortState = opened()?.store.sessions.effortState(id)
      const isOurs = effortState?.model === current.model && effortState.sent === current.reasoningEffort
      return isOurs ? selectionOf({ ...current, effort: effortState.resting }) : current
    },

    pickedFor({ id, session }, message) {
      const troupe = opened()
      const { origin, parentSession = '' } = session.header
      const task = origin === 'subagent' ? troupe?.turns.taskOf(parentSession)?.task : undefined
      if (task === undefined || troupe?.store.delegations.ofChild(id) !== undefined) return undefined
      const route = troupe?.store.delegations
        .of(task.id)
        .find(({ childId, prompt }) => childId === null && message.includes(prompt))?.route
      return route ? { provider: route.provider, model: route.model } : undefined
    },
  }
}
