import type { Context } from '@deepseek-ai/cordis'
import type { ModelOffer } from '../../actors/turn/setting-problems.ts'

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
