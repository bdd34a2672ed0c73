// Sets a request's model and effort. Older hosts let an `agent/request` hook change them. Newer hosts fail
// the turn if it does: they read both before `agent/pre-step`, from the stored choice that
// `agent.model.select` sets.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { LlmCallConfig, ReasoningEffortId } from '@deepseek-ai/dsh-llm'
import type { Route } from '../../actors/base/ports.ts'
import { safely } from '../turn/safely.ts'
import { textOf } from './messages.ts'

export type Selection = Pick<LlmCallConfig, 'provider' | 'model' | 'reasoningEffort'>

export interface Selector {
  current(): Selection | undefined
  select(selection: Selection): void
}

export interface Failure {
  message: string
  /** The provider objected to the request itself, and not to the key, the load or the size. */
  isRefused: boolean
}

export interface Steering {
  /** What a request should use in place of `offered`, if anything. */
  wanted: (agent: Agent, offered: Selection) => Promise<Selection | undefined>
  /** If Troupe had changed the failed request, stops doing so, and returns what dsh would have used. */
  withdraw: (agent: Agent, sent: Selection, failure: Failure) => Promise<Selection | undefined>
  /** The selection with any raise of effort by Troupe undone. */
  unraised: (agent: Agent, current: Selection) => Selection
  /** The route that was picked for the child that this message starts. */
  pickedFor: (agent: Agent, message: string) => Selection | undefined
}

export function selectionOf({ provider, model, effort }: Route): Selection {
  return { provider, model, ...(effort !== undefined && { reasoningEffort: effort as ReasoningEffortId }) }
}

export function currentSelection(agent: Agent): Selection | undefined {
  return selectorOf(agent)?.current()
}

/**
 * Sets the route of one of Troupe's own agents. Call it before the first message, even on resume: the session
 * may have stored another route.
 */
export function pinRoute(agent: Agent, route: Route): void {
  const selection = selectionOf(route)
  const selector = selectorOf(agent)
  if (selector !== undefined) return selector.select(selection)
  if (route.effort === undefined) return
  agent.ctx.on('agent/request', async (_, next) => ({ ...(await next()), ...selection }), { prepend: true })
}

/** Must be called after the step's other hooks are in place, so that it sees what they decided. */
export function steerRequests(ctx: Context, { wanted, unraised, pickedFor }: Steering): void {
  const changed = new Set<Agent>()

  async function selectNext(agent: Agent): Promise<void> {
    const current = currentSelection(agent)
    if (current === undefined) return
    const own = unraised(agent, current)
    const next = (await wanted(agent, own)) ?? own
    // The user may have changed the selection during the await, and their choice wins.
    if (isSame(next, current) || !isSame(current, currentSelection(agent))) return
    selectorOf(agent)?.select(next)
    changed.add(agent)
  }

  function restore(agent: Agent): void {
    const current = changed.delete(agent) ? currentSelection(agent) : undefined
    if (current !== undefined) selectorOf(agent)?.select(unraised(agent, current))
  }

  // This must be the outermost hook, or dsh's model selection would overwrite the result.
  ctx.on(
    'agent/request',
    async ({ agent }, next) => {
      const config = await next()
      const selection = selectorOf(agent) ? undefined : await safely(() => wanted(agent, config))
      return selection === undefined ? config : withSelection(config, selection)
    },
    { prepend: true },
  )
  ctx.on(
    'agent/pre-step',
    async ({ agent }, next) => {
      const decision = await next()
      if (decision.kind !== 'reject') await safely(() => selectNext(agent))
      return decision
    },
    { prepend: true },
  )
  // A child's route is set when its prompt arrives. By its first step the route is fixed, and a switch within
  // a turn can lose the model's reasoning.
  ctx.on('agent/inbox/inserted', ({ agent, message }) => {
    void safely(() => {
      const picked = selectorOf(agent) && pickedFor(agent, textOf(message.content))
      if (picked !== undefined) selectorOf(agent)?.select(picked)
    })
  })
  ctx.on('agent/status', ({ agent, status }) => {
    if (status === 'idle') void safely(() => restore(agent))
  })
}

export function selectorOf(agent: Agent): Selector | undefined {
  const { model } = agent as { model?: Partial<Selector> }
  return model?.select && model.current ? (model as Selector) : undefined
}

/** One model's effort and output cap may not suit another. */
export function withSelection<Config extends LlmCallConfig>(
  config: Config,
  selection: Selection,
): Omit<Config, 'reasoningEffort' | 'maxTokens'> & Selection {
  const { reasoningEffort: _effort, maxTokens: _cap, ...general } = config
  const isSameModel = config.provider === selection.provider && config.model === selection.model
  return { ...(isSameModel ? config : general), ...selection }
}

export function isSame(one: Selection, other: Selection | undefined): boolean {
  return (
    one.provider === other?.provider &&
    one.model === other.model &&
    one.reasoningEffort === other.reasoningEffort
  )
}
