// A dsh plugin that gives the installed dsh what newer ones have, as their source has it. A step's route is fixed
// before its hooks run and across its retries, and a change in `agent/request` fails the turn. `apply_patch` is
// there, though this one only adds a file.
import { appendFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

export const inject = ['tools', 'agentDefaultModel']

export function apply(ctx, { log }) {
  ctx.tools.register({
    name: 'apply_patch',
    description: 'Apply a patch.',
    parameters: { type: 'object', properties: { input: { type: 'string' } } },
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
    async execute({ input }, { agent }) {
      const [, path, line] = /Add File: (.*)\n\+(.*)/.exec(input)
      writeFileSync(join(agent.session.header.cwd, path), `${line}\n`)
      return `Added ${path}`
    },
  })

  const fixed = new WeakMap()
  const routeOf = ({ provider, model, reasoningEffort }) => `${provider} ${model} ${reasoningEffort}`

  ctx.on('agent/request', async ({ agent }, next) => {
    const { reasoningEffort: _, ...controls } = await next()
    return { ...controls, ...fixed.get(agent) }
  })
  ctx.on('agent/created', ({ agent }) => {
    const { provider, model } = agent.options
    let choice = { ...ctx.agentDefaultModel.currentSelection(), provider, model }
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
