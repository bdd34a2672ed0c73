import * as z from 'zod'

const usd = z.number().min(0)

/** US dollars per million tokens. */
export const priceSchema = z.strictObject({ input: usd, output: usd, cacheRead: usd.optional() })
export type Price = z.infer<typeof priceSchema>

export interface Usage {
  inputTokens: number
  cachedTokens: number
  outputTokens: number
}

/** List prices in October 2026. */
const shipped = new Map<string, Price>(
  Object.entries({
    'deepseek-flash': { input: 0.15, output: 0.6, cacheRead: 0.003 },
    'deepseek-v4-flash': { input: 0.15, output: 0.6, cacheRead: 0.003 },
    'deepseek-v4.1-flash': { input: 0.15, output: 0.6, cacheRead: 0.003 },
    'deepseek-v4-pro': { input: 0.66, output: 1.98, cacheRead: 0.022 },
    'glm-5.3-flash': { input: 0.15, output: 0.5, cacheRead: 0.03 },
    'glm-5.3': { input: 1.4, output: 4.4, cacheRead: 0.26 },
    'mimo-v2.6-flash': { input: 0.14, output: 0.28, cacheRead: 0.0028 },
    'mimo-v2.6-pro': { input: 0.435, output: 0.87, cacheRead: 0.003625 },
    'claude-haiku-5-5': { input: 0.1, output: 0.5, cacheRead: 0.01 },
    'gpt-6-luna': { input: 0.1, output: 0.5, cacheRead: 0.01 },
    'gpt-6.1-sol': { input: 2, output: 10, cacheRead: 0.1 },
    'jev-1.13': { input: 0.042, output: 0 },
    'jev-1.13-free': { input: 0, output: 0 },
  }),
)

/**
 * The config comes first, then the price that the host has for this route, and then the shipped table. The config
 * may key a price by `provider/model`, where providers differ, or by the model alone.
 */
export function priceOf(
  { provider, model }: { provider: string; model: string },
  configured: Record<string, Price>,
  hostsPrice?: Price,
): Price | null {
  const own = new Map(Object.entries(configured))
  return own.get(`${provider}/${model}`) ?? own.get(model) ?? hostsPrice ?? shipped.get(model) ?? null
}

export function costOf({ inputTokens, cachedTokens, outputTokens }: Usage, price: Price): number {
  return (
    (inputTokens * price.input +
      cachedTokens * (price.cacheRead ?? price.input) +
      outputTokens * price.output) /
    1e6
  )
}
