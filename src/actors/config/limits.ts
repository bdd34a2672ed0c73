import * as z from 'zod'
import { msg, type Message } from '../../machines/base/message.ts'
import type { Price } from '../../machines/base/prices.ts'
import { spendSchema, type Spend } from '../../machines/lifecycle/spend.ts'
import { TroupeError } from '../base/errors.ts'
import type { Route } from '../base/ports.ts'
import { forever } from '../base/wait.ts'
import { millisecondsSchema, positiveSchema } from './value-types.ts'

const minuteMs = 60_000
const defaultMaxWaitMs = 360 * minuteMs

/** The config keys that every kind of run has, each in its own section. */
export const limitSettings = {
  maxAgentRequests: positiveSchema.default(60),
  maxAgentTokens: positiveSchema.default(4_000_000),
  maxAgentMs: millisecondsSchema.default(1_200_000),
  maxRunRequests: positiveSchema.default(3000),
  maxRunTokens: positiveSchema.default(100_000_000),
  maxRunMs: millisecondsSchema.default(86_400_000),
  maxWaitMs: millisecondsSchema.default(defaultMaxWaitMs),
  terminationGraceMs: z.int().min(0).max(600_000).default(5000),
  maxStdoutBytes: positiveSchema.default(1_048_576),
  maxStderrBytes: positiveSchema.default(1_048_576),
  gitExecutable: z.string().min(1).default('git'),
  gitTimeoutMs: millisecondsSchema.default(900_000),
  maxResultChars: positiveSchema.default(16_384),
  autoResume: z.boolean().default(true),
}
export type LimitSettings = z.infer<z.ZodObject<typeof limitSettings>>

/** The arguments that every kind of run has. */
export const budgetArguments = {
  max_usd: z.number().positive().optional().describe('Stop once the run has cost this many US dollars.'),
  max_tokens: positiveSchema.optional().describe('Stop once the run has used this many tokens.'),
  max_minutes: z.number().positive().optional().describe('Stop once the run has worked this long.'),
}
export type Budgets = z.infer<z.ZodObject<typeof budgetArguments>>

/** The limits that a run fixes at its start. */
export const runLimitsSchema = z.object({
  ceilings: z.object({ agent: spendSchema, run: spendSchema }),
  maxWaitMs: z.number().default(defaultMaxWaitMs),
  commands: z.object({ graceMs: z.number(), maxStdoutBytes: z.number(), maxStderrBytes: z.number() }),
})
type RunLimits = z.infer<typeof runLimitsSchema>

export interface PricedRoute {
  route: Route
  price: Price | null
}

/** A budget can lower a ceiling of the config, and never raise it. */
export function limitsOf(settings: LimitSettings, budgets: Budgets, routes: PricedRoute[]): RunLimits {
  const { terminationGraceMs: graceMs, maxStdoutBytes, maxStderrBytes, maxRunTokens, maxRunMs } = settings
  requireWithin('max_tokens', budgets.max_tokens, maxRunTokens, 'maxRunTokens')
  requireWithin('max_minutes', budgets.max_minutes, maxRunMs / minuteMs, 'maxRunMs')
  const run = { requests: settings.maxRunRequests, tokens: maxRunTokens, ms: maxRunMs, usd: null }
  return {
    ceilings: {
      agent: {
        requests: settings.maxAgentRequests,
        tokens: settings.maxAgentTokens,
        ms: settings.maxAgentMs,
        usd: null,
      },
      run: withBudgets(run, budgets, routes),
    },
    maxWaitMs: settings.maxWaitMs,
    commands: { graceMs, maxStdoutBytes, maxStderrBytes },
  }
}

export function withBudgets(
  ceiling: Spend,
  { max_usd, max_tokens, max_minutes }: Budgets,
  routes: PricedRoute[],
): Spend {
  const unpriced = routes.find(({ price }) => price === null)?.route
  if (max_usd !== undefined && unpriced !== undefined) {
    throw new TroupeError(
      msg`max_usd cannot be kept, because ${unpriced.provider}/${unpriced.model} has no known price.`,
      msg`Use max_tokens instead. A person can add the price under \`prices\` in the config.`,
    )
  }
  const ms = max_minutes === undefined ? ceiling.ms : Math.min(forever, Math.round(max_minutes * minuteMs))
  return { ...ceiling, usd: max_usd ?? ceiling.usd, tokens: max_tokens ?? ceiling.tokens, ms }
}

export function requireWithin(
  name: Message | string,
  value: number | undefined,
  cap: number,
  key: string,
): void {
  if (value === undefined || value <= cap) return
  throw new TroupeError(
    msg`${name} is ${value}, above the cap of ${cap}.`,
    msg`Lower it. A person can raise ${key} in the config.`,
  )
}

export function gitSettingsOf({ gitExecutable, gitTimeoutMs }: LimitSettings): {
  executable: string
  timeoutMs: number
} {
  return { executable: gitExecutable, timeoutMs: gitTimeoutMs }
}
