// dsh's model service has no prices. Its adapter for other providers is built on pi-ai, whose catalog has them.
import type { Context } from '@deepseek-ai/cordis'
import type { Models } from '../../actors/base/ports.ts'
import { priceSchema } from '../../machines/base/prices.ts'

interface Catalog {
  getBuiltinModel(provider: string, model: string): { cost?: unknown } | undefined
}

/** In a variable, so that the bundler leaves it to the host's own copy. */
const catalogModule = '@earendil-works/pi-ai/providers/all'

/** The catalog gives a price of zero to a model that is paid for in some other way, such as a subscription. */
const listedPrice = priceSchema.strip().refine(({ input, output }) => input + output > 0)

export async function hostPrices({ llm }: Context): Promise<Models['price']> {
  // The catalog is large, and is already loaded if its adapter is.
  const hasAdapter = llm.listConfigurableProviders?.().some(({ settingsNs }) => settingsNs.includes('pi-ai'))
  const catalog = hasAdapter
    ? await (import(catalogModule) as Promise<Partial<Catalog>>).catch(() => undefined)
    : undefined
  return ({ provider, model }) => {
    const price = listedPrice.safeParse(catalog?.getBuiltinModel?.(provider, model)?.cost).data
    // It also has zero for cached input where the provider gives no discount.
    return price && { ...price, cacheRead: price.cacheRead || price.input }
  }
}
