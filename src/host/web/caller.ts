// Who a request from the page comes from, and which models they can choose.
import type { Context } from '@deepseek-ai/cordis'
import type { Caller, Route } from '../../actors/base/ports.ts'
import type { ModelOffer } from '../../actors/turn/setting-problems.ts'
import { optionalService } from '../compat/profile.ts'

export function defaultRoute(ctx: Context): Route {
  type Selection = { provider: string; model: string; reasoningEffort?: string }
  const selection = optionalService<{ currentSelection(): Selection }>(
    ctx,
    'agentDefaultModel',
  )?.currentSelection()
  return {
    provider: selection?.provider ?? ctx.llm.listProviders()[0]?.id ?? '',
    model: selection?.model ?? '',
    effort: selection?.reasoningEffort,
  }
}

/** A run from the page gets the rights that a new session in that folder would. */
export function personIn(ctx: Context, cwd: string): Caller {
  const sandboxMode = ctx.get('sandboxPolicy')?.resolve().mode ?? 'danger-full-access'
  return { cwd, route: defaultRoute(ctx), rights: { sandboxMode }, mayWrite: () => true }
}

/** The providers, models and efforts that dsh lists. */
export async function modelOffer({ llm }: Context): Promise<ModelOffer> {
  const providers = llm.listProviders().map(({ id }) => id)
  const lists = await Promise.all(providers.map((id) => llm.listModels(id).catch(() => [])))
  const described = lists.flat().map(async ({ provider, id: model }) => {
    const info = await llm.resolveModelInfo(provider, model).catch(() => undefined)
    return { provider, model, efforts: info?.reasoning?.efforts.map(({ id }) => id) ?? [] }
  })
  return { providers, routes: await Promise.all(described) }
}
