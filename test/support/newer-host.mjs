// A dsh plugin that gives the installed dsh the model selection of newer ones, as their source has it:
// a step's route is fixed before its hooks run, and a change in `agent/request` fails the turn.
import { appendFileSync } from 'node:fs'

export function apply(ctx, { log }) {
  const fixed = new WeakMap()
  const routeOf = ({ provider, model, reasoningEffort }) => `${provider} ${model} ${reasoningEffort}`

  ctx.on('agent/request', async ({ agent }, next) => {
    const { reasoningEffort: _, ...controls } = await next()
    return { ...controls, ...fixed.get(agent) }
  })
  ctx.on('agent/created', ({ agent }) => {
    let choice = { provider: agent.options.provider, model: agent.options.model }
    agent.model = {
      current: () => ({ ...choice }),
      select(selection) {
        choice = selection
        appendFileSync(log, `${JSON.stringify({ agent: agent.id, ...selection })}\n`)
      },
    }
    agent.ctx.on('agent/pre-step', (_, next) => (fixed.set(agent, choice), next()), { prepend: true })
    const refuseChanges = async (_, next) => {
      const config = await next()
      if (routeOf(config) !== routeOf(fixed.get(agent))) throw new Error('The route was already fixed.')
      return config
    }
    agent.ctx.on('agent/request', refuseChanges, { prepend: true })
  })
}
