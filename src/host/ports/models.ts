import type { Context } from '@deepseek-ai/cordis'
import type { Models } from '../../actors/ports.ts'

export function dshModels(ctx: Context): Models {
  return {
    providers: () => ctx.llm.listProviders().map(({ id }) => id),
    async efforts({ provider, model }) {
      const { reasoning } = await ctx.llm.resolveModelInfo(provider, model)
      return reasoning?.efforts.map(({ id }) => id) ?? []
    },
  }
}
